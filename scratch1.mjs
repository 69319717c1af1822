import {readModel,writeModel} from "./dist/engine/tools/importing/index.js";
import fs from "fs";
for (const f of ["kaykit/Knight.glb","robot/RobotExpressive.glb","fox/Fox.gltf","godot/zdm2.glb","draco/Box_Draco.glb","meshopt/BoxMeshopt.glb"]) { try{
const t=Date.now(); const d=await readModel("../shared/samples/gltf/"+f,{note:console.log}); const b=await writeModel(d,console.log); fs.writeFileSync("/tmp/shots/fighter/t.glb",b); const e=await readModel("/tmp/shots/fighter/t.glb"); console.log(f,b.length,Date.now()-t,e.getRoot().listTextures().length,e.getRoot().listMeshes().length, e.getRoot().listExtensionsUsed().map(x=>x.extensionName))}catch(e){console.log(f,e)}}
