// A small glTF scene with one of each thing that the renderer draws in its own way.

import { encodePng } from '../browser.mjs';

export function testScene() {
  const gltf = { asset: { version: '2.0' }, accessors: [], bufferViews: [], buffers: [], meshes: [], materials: [], nodes: [] };
  const dataUri = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;
  const add = (list, item) => gltf[list].push(item) - 1;

  function accessor(elements, Type = Float32Array) {
    const { buffer, byteLength } = Type.from(elements.flat());
    const bound = (pick) => elements[0].map((_, i) => Math.fround(pick(...elements.map((element) => element[i]))));
    return add('accessors', {
      bufferView: add('bufferViews', {
        buffer: add('buffers', { uri: dataUri('application/octet-stream', buffer), byteLength }),
        byteLength,
      }),
      componentType: Type == Float32Array ? 5126 : 5123,
      type: { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4' }[elements[0].length],
      count: elements.length,
      min: bound(Math.min),
      max: bound(Math.max),
    });
  }

  const side = 13;
  const uvs = Array.from({ length: side * side }, (_, i) => [(i % side) / (side - 1), Math.floor(i / side) / (side - 1)]);
  const points = uvs.map(([u, v]) => [2 * Math.PI * u, Math.PI * v])
    .map(([turn, tilt]) => [Math.cos(turn) * Math.sin(tilt), Math.cos(tilt), Math.sin(turn) * Math.sin(tilt)]);
  const corners = uvs.flatMap(([u, v], i) => (u < 1 && v < 1 ? [i, i + 1, i + side, i + 1, i + side + 1, i + side] : []));
  const sphere = { POSITION: accessor(points), NORMAL: accessor(points), TEXCOORD_0: accessor(uvs) };
  const indices = accessor(corners.map((corner) => [corner]), Uint16Array);

  const checks = Array.from({ length: 64 }, (_, i) => ((i + (i >> 3)) % 2 ? [240, 90, 30, 255] : [20, 80, 220, 60]));
  gltf.images = [{ uri: dataUri('image/png', encodePng({ width: 8, height: 8, data: checks.flat() })) }];
  gltf.textures = [{ source: 0 }];
  const matte = (baseColorFactor, more) => ({ pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0, ...more } });
  const checked = matte([1, 1, 1, 1], { baseColorTexture: { index: 0 } });

  let places = 0;
  function ball(material, primitive = {}, node = {}) {
    const attributes = { ...sphere, ...primitive.attributes };
    const index = typeof material == 'number' ? material : add('materials', material);
    const mesh = add('meshes', { primitives: [{ indices, material: index, ...primitive, attributes }] });
    const place = places++;
    return add('nodes', { mesh, translation: [2.4 * (place % 4) - 3.6, 1, 2.4 * (place >> 2) - 2.4], ...node });
  }

  ball(checked);
  ball({ ...checked, alphaMode: 'MASK', doubleSided: true });
  ball({ ...checked, alphaMode: 'BLEND' });
  ball({ pbrMetallicRoughness: { roughnessFactor: 0.2 } });
  ball({ ...matte([1, 1, 1, 1], { roughnessFactor: 0.2 }), extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } });
  ball({ emissiveFactor: [0.2, 1, 0.4], extensions: { KHR_materials_emissive_strength: { emissiveStrength: 3 } } });
  // Different meshes with one material share a multi-draw.
  const yellow = add('materials', matte([0.9, 0.7, 0.1, 1]));
  ball(yellow);
  ball(yellow, { attributes: { POSITION: accessor(points.map(([x, y, z]) => [x, y / 2, z])) } });
  ball(yellow, { mode: 1 });
  ball(yellow, { mode: 0 });
  ball(yellow, { targets: [{ POSITION: accessor(points.map(([x, y]) => [y * y, x, 0])) }] }, { weights: [0.7] });
  const skinning = {
    JOINTS_0: accessor(points.map(() => [0, 1, 0, 0]), Uint16Array),
    WEIGHTS_0: accessor(uvs.map(([, v]) => [v, 1 - v, 0, 0])),
  };
  ball(checked, { attributes: skinning }, { skin: 0 });
  gltf.skins = [{ joints: [[3.6, 1, 2.4], [4.4, 2, 2.4]].map((translation) => add('nodes', { translation })) }];
  ball(matte([0.6, 0.6, 0.6, 1]), {}, { translation: [0, -0.1, 0], scale: [7, 0.1, 6] });

  const lights = [{ type: 'directional', intensity: 2 }, { type: 'point', color: [1, 0.4, 0.4], intensity: 30, range: 12 }];
  gltf.extensions = { KHR_lights_punctual: { lights } };
  add('nodes', { rotation: [-0.5, 0.3, 0.1, Math.sqrt(0.65)], extensions: { KHR_lights_punctual: { light: 0 } } });
  add('nodes', { translation: [0, 3.5, 1], extensions: { KHR_lights_punctual: { light: 1 } } });
  gltf.extensionsUsed = ['KHR_lights_punctual', 'KHR_materials_transmission', 'KHR_materials_emissive_strength'];
  return JSON.stringify({ ...gltf, scene: 0, scenes: [{ nodes: gltf.nodes.map((_, i) => i) }] });
}
