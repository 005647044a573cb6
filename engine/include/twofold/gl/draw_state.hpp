#pragma once

namespace twofold::gl {

/// The depth, culling and blending state of a draw call. The defaults suit an opaque object.
struct DrawState {
    /// Draws a fragment only if its depth is less than or equal to the stored one.
    bool depthTest = true;
    bool depthWrite = true;
    bool cullBackFaces = true;
    /// Set this for a mirrored transform, which reverses the winding.
    bool frontIsClockwise = false;
    /// Turns on blending for colours that are premultiplied by alpha.
    bool blend = false;
    /// If `cullBackFaces` is on too, no triangle is drawn.
    bool cullFrontFaces = false;
    /// Clamps depth to the near and far planes in place of clipping at them.
    bool clampDepth = false;
    /// Draws only the edges of triangles.
    bool wireframe = false;
    /// With `blend`, sums the colours, and lays only alpha over what is there.
    bool accumulate = false;

    bool operator==(const DrawState&) const = default;
};

/// Sets the state for the draw calls that follow.
void setDrawState(const DrawState& state);

} // namespace twofold::gl
