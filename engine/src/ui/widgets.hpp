#pragma once

#include <glm/glm.hpp>

#include <span>

/// The rows that the panels are made of: a label in a column on the left, and what it names filling the rest.
namespace twofold::ui {

/// Starts a row; the next widget takes the rest of its width.
void rowLabel(const char* label);

/// A dimmed title over a group of rows.
void heading(const char* title);

/// Shows `text` while the cursor rests on the last item.
void tooltip(const char* text);

/// Numbers to drag or type, never rounded to what is shown. Returns whether they changed; what is not finite is
/// refused.
bool dragRow(const char* label, glm::vec3& value, float step);

/// Up to four numbers to read, in columns that line up from row to row.
void numberRow(const char* label, std::span<const float> numbers);

} // namespace twofold::ui
