"""Fails where the engine breaks the layer table of docs/architecture.md, or makes a call that it may not.

Takes the `engine` folder.
"""
import re
import sys
from pathlib import Path

MOST_FILES = 30
# All that each layer may include, directly or through another.
BELOW = {
    "base": set(),
    "math": {"base"},
    "scene": {"base", "math"},
    "io": {"base", "math", "scene"},
    "importers": {"base", "math", "scene", "io"},
    "physics": {"base", "math", "scene"},
    "audio": {"base", "math", "scene"},
    "gl": {"base", "math"},
    "render": {"base", "math", "scene", "gl"},
    "app": {"base", "math", "scene", "io", "gl", "render"},
    "ui": {"base", "math", "scene", "io", "gl", "render", "app"},
}
# The libraries that keep to certain layers, by how their headers' names begin.
CONFINED = {
    "hwy/": {"math"},
    "assimp/": {"importers"},
    "Jolt/": {"physics"},
    "AL/": {"audio"},
    "glad/": {"gl", "app"},
    "GL/": {"gl", "app"},
    "EGL/": {"app"},
    "GLFW/": {"app"},
    "imgui": {"app", "ui"},
}


def is_standard(header):
    return re.fullmatch(r"[a-z_]+", header)


def include_fault(header, layer, is_public, name):
    """`layer` is None for twofold.hpp, which stands above them all."""
    if header.startswith("Jolt/") and layer == "physics" and name == "jolt.hpp":
        return None
    if is_public and not (is_standard(header) or header.startswith(("twofold/", "glm/")) or header == "imgui.h"):
        return f"a public header may not include {header}"
    if ".." in header.split("/") or header == "twofold/twofold.hpp":
        return f"{header} does not name its layer"
    if layer is None:
        return None
    other = header.removeprefix("twofold/").split("/")[0]
    if other in BELOW and other != layer and other not in BELOW[layer]:
        return f"{layer} may not include {other}"
    if any(header.startswith(start) and layer not in layers for start, layers in CONFINED.items()):
        return f"{layer} may not include {header}"
    return None


def line_fault(line, layer, is_public, name):
    if include := re.match(r'\s*#\s*include\s*[<"]([^>"]+)', line):
        return include_fault(include[1], layer, is_public, name)
    code = line.split("//")[0]
    if call := re.search(r"glm::(lookAt|quatLookAt|ortho|frustum|perspective|infinitePerspective|project|unProject)\b", code):
        return f"{call[0]} follows a program's GLM_FORCE_* settings; call the one whose name states its convention"
    call = re.search(r"\bgl(Gen|Create|Delete)[A-Z]\w*", code)
    return f"only gl may call {call[0]}" if call and layer != "gl" else None


def faults(engine):
    for root, is_public in ((engine / "include/twofold", True), (engine / "src", False)):
        files = sorted(root.rglob("*.[ch]pp"))
        if not files:
            yield f"{root}: there is no code here"
        for file in files:
            top = file.relative_to(root).parts[0]
            if top not in BELOW and top != "twofold.hpp":
                yield f"{file}: {top} is not a layer"
                continue
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                if fault := line_fault(line, top if top in BELOW else None, is_public, file.name):
                    yield f"{file}:{number}: {fault}"


def layout_faults(project):
    for file in sorted((project / "tools").rglob("*.[ch]pp")):
        for layer in re.findall(r'#\s*include\s*"(\w+)/', file.read_text(encoding="utf-8")):
            if layer in BELOW and layer != "base":
                yield f"{file}: a tool may use only public headers and base/, not {layer}/"
    for folder in (path for top in ("engine", "shaders", "tools") for path in (project / top).rglob("*") if path.is_dir()):
        if sum(entry.is_file() for entry in folder.iterdir()) > MOST_FILES:
            yield f"{folder}: a folder has at most {MOST_FILES} files; group them by job"


engine = Path(sys.argv[1]).resolve()
sys.exit("\n".join([*faults(engine), *layout_faults(engine.parent)]) or None)
