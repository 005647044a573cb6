"""Runs two builds of the twofold command on files with names in several alphabets, and fails if they disagree.

Usage: same_answers.py REFERENCE PORT..., where PORT is the other build with whatever runs it.
"""

import base64
import json
import math
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

from PIL import Image, ImageChops

CASES = Path(__file__).resolve().parents[2] / "tests" / "cases"
# No one code page holds all of these, and the last needs two UTF-16 units.
NAME = "é Ж 木 😀"
TREE = f"{NAME}/tree {NAME}.gltf"
CARD = f"{NAME}/card {NAME}.gltf"
GREEN = (0, 255, 0)


def write_inputs(folder):
    (folder / NAME).mkdir()
    tree = json.loads((CASES / "deep-tree-animated.gltf").read_text())
    tree["nodes"][0]["name"] = NAME
    buffer = tree["buffers"][0]
    (folder / NAME / f"{NAME}.bin").write_bytes(base64.b64decode(buffer["uri"].partition(",")[2]))
    buffer["uri"] = quote(f"{NAME}.bin")
    (folder / TREE).write_text(json.dumps(tree))

    Image.new("RGB", (2, 2), GREEN).save(folder / NAME / f"{NAME}.png")
    (folder / NAME / "card.bin").write_bytes(struct.pack("<15f", -2, -1, 0, 2, -1, 0, 0, 2, 0, *[0.5] * 6))
    card = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}, {"emissiveTexture": {"index": 1}}],
        "textures": [{"source": 0}, {"source": 1}],
        # The second is missing, and its name is not UTF-8: that is worth a warning only.
        "images": [{"uri": f"{NAME}.png"}, {"uri": "caf%E9.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-2, -1, 0], "max": [2, 2, 0]},
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2", "byteOffset": 36},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [{"uri": "card.bin", "byteLength": 60}],
    }
    (folder / CARD).write_text(json.dumps(card))


def answers(command, reference, folder):
    """What `command` says and draws, by question. The files that it writes are read back by `reference`."""

    def run(*words, program=command, status=0):
        done = subprocess.run([*program, *words], cwd=folder, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != status:
            sys.exit(f"{' '.join([*program, *words])} exited with {done.returncode}:\n{done.stderr}")
        return done

    def posed(file, program):
        return json.loads(run("info", file, "--json", "--clip", "0", "--time", "0.4", program=program).stdout)["nodes"]

    def picture(file, *flags):
        run("render", file, "-o", f"{NAME}.png", "--size", "320x240", *flags)
        return Image.open(folder / f"{NAME}.png").convert("RGB")

    write_inputs(folder)
    found = {"info": posed(TREE, command)}
    for out in (f"flat {NAME}.glb", f"flat {NAME}.gltf", TREE):
        run("collapse", TREE, out)
        found[f"collapse to {out}"] = posed(out, reference)
    run("collapse", CARD, f"card {NAME}.gltf")
    found["files written"] = sorted(str(file.relative_to(folder)) for file in folder.rglob("*"))
    # The cause that follows the name is in the system's words.
    found["message"] = run("info", f"no {NAME}.glb", status=1).stderr.partition(" cannot be read")[0]
    found["lit picture"] = picture(TREE, "--clip", "0", "--time", "0.4")
    card = picture(f"card {NAME}.gltf", "--shading", "base-color", "--eye=0,0,5", "--target=0,0,0")
    if card.getpixel((160, 120)) != GREEN or NAME not in found["message"]:
        sys.exit(f"{' '.join(command)} lost a name: it drew {card.getpixel((160, 120))} and said {found['message']}")
    found["textured picture"] = card
    return found


def same(a, b):
    if isinstance(a, Image.Image):
        return max(most for _, most in ImageChops.difference(a, b).getextrema()) <= 1
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list):
        return len(a) == len(b) and all(map(same, a, b))
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6) if isinstance(a, float) else a == b


def main():
    reference, port = sys.argv[1:2], sys.argv[2:]
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory(suffix=NAME) as other:
        expected = answers(reference, reference, Path(one))
        found = answers(port, reference, Path(other))
    verdicts = {question: same(expected[question], found[question]) for question in expected}
    for question, agrees in verdicts.items():
        print("same     " if agrees else "DIFFERENT", question)
    sys.exit(0 if all(verdicts.values()) else 1)


main()
