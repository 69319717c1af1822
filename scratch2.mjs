import {readModel} from "./dist/engine/tools/importing/index.js";
for (const f of ["kaykit/Knight.glb","robot/RobotExpressive.glb","fox/Fox.gltf"]) {const d=await readModel("../shared/samples/gltf/"+f);const J=new Set(d.getRoot().listSkins().flatMap(s=>s.listJoints()));
const w=(n,i)=>{console.log(" ".repeat(i)+n.getName(),J.has(n)?"J":"",n.getMesh()?"M":"",n.getSkin()?"S":"",n.getWorldTranslation().map(x=>x.toFixed(2)).join(),Math.abs(n.getScale()[0]-1)>.01?n.getScale()[0]:"");n.listChildren().forEach(c=>w(c,i+1))};d.getRoot().getDefaultScene().listChildren().forEach(n=>w(n,0))}
