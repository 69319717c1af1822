import {readModel,writeModel} from "./src/tools/importing/index.ts";
import {getBounds} from "@gltf-transform/core";
for (const f of ["assimp/Cinema4D.dae","assimp/teapot_instancenodes.DAE","gazebo/walk.dae","gazebo/box_with_multiple_geoms.dae"]) { try{
const t=Date.now(); const d=await readModel("../shared/samples/collada/"+f,{note:console.log}); const b=await writeModel(d,console.log); const r=d.getRoot();console.log(f,b.length,Date.now()-t,JSON.stringify(getBounds(r.getDefaultScene())),r.listAnimations().map(a=>a.getName()+a.listChannels().length),r.listMaterials().map(m=>m.getName()+m.getBaseColorFactor().map(x=>x.toFixed(2))))}catch(e){console.log(f,e)}}
