#pragma once

// What a program needs, in one line. The wrappers of OpenGL objects, under `twofold/gl`, are included by name.

#include <twofold/base/asset_path.hpp>
#include <twofold/base/error.hpp>
#include <twofold/math/bounds.hpp>
#include <twofold/math/color.hpp>
#include <twofold/math/simd.hpp>
#include <twofold/math/svd.hpp>
#include <twofold/math/transform.hpp>
#include <twofold/math/two_level.hpp>
#include <twofold/math/world_position_and_orientation.hpp>

#include <twofold/render/node_camera.hpp>
#include <twofold/scene/animation/animator.hpp>
#include <twofold/scene/animation/ik.hpp>
#include <twofold/scene/animation/retarget.hpp>
#include <twofold/scene/camera.hpp>
#include <twofold/scene/clip_planes.hpp>
#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/collapse.hpp>
#include <twofold/scene/drift.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/look.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/node_group.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/scene.hpp>
#include <twofold/scene/shader.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/snapshot.hpp>
#include <twofold/scene/texture.hpp>
#include <twofold/scene/variants.hpp>

#include <twofold/io/gltf.hpp>
#include <twofold/io/gltf_collapse.hpp>
#include <twofold/io/gltf_imports.hpp>
#include <twofold/io/image_file.hpp>

#include <twofold/render/apply_look.hpp>
#include <twofold/render/effects.hpp>
#include <twofold/render/environment.hpp>
#include <twofold/render/particles.hpp>
#include <twofold/render/render_target.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/render/sky.hpp>

#include <twofold/app/app.hpp>
#include <twofold/app/headless_context.hpp>

#include <twofold/ui/camera_panel.hpp>
#include <twofold/ui/collapse_panel.hpp>
#include <twofold/ui/commands.hpp>
#include <twofold/ui/demo_scene.hpp>
#include <twofold/ui/editor.hpp>
#include <twofold/ui/gizmo.hpp>
#include <twofold/ui/hierarchy_panel.hpp>
#include <twofold/ui/look_panel.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/properties_panel.hpp>
#include <twofold/ui/render_panel.hpp>
#include <twofold/ui/scene_file.hpp>
#include <twofold/ui/statistics_panel.hpp>
#include <twofold/ui/timeline_panel.hpp>
#include <twofold/ui/transform_panel.hpp>
#include <twofold/ui/viewport_tools.hpp>
