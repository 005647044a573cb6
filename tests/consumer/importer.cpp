// Uses twofold::importers alone, on a format that needs Assimp.

#include <twofold/importers/importers.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/scene.hpp>

#include <fstream>

int main() {
    std::ofstream("triangle.dae") << R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <library_geometries><geometry id="mesh"><mesh>
    <source id="points">
      <float_array id="numbers" count="9">0 0 0  2 0 0  0 3 0</float_array>
      <technique_common><accessor source="#numbers" count="3" stride="3">
        <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
      </accessor></technique_common>
    </source>
    <vertices id="vertices"><input semantic="POSITION" source="#points"/></vertices>
    <triangles count="1"><input semantic="VERTEX" source="#vertices" offset="0"/><p>0 1 2</p></triangles>
  </mesh></geometry></library_geometries>
  <library_visual_scenes><visual_scene id="scene">
    <node id="triangle"><instance_geometry url="#mesh"/></node>
  </visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>)";

    twofold::Scene scene;
    scene.place(twofold::importers::load("triangle.dae").model);
    return twofold::bounds(scene).max == glm::vec3(2, 3, 0) ? 0 : 1;
}
