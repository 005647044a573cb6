"""Writes index.html for the pages in a folder, with the pictures and sentences of the manual's gallery.

Takes the `docs` folder and the folder of the pages.
"""
import html
import re
import shutil
import sys
from pathlib import Path

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Twofold</title>
<link rel="icon" href="data:,">
<style>
  body { max-width: 70em; margin: 2em auto; padding: 0 1em; background: #181a20; color: #e3e6ec; }
  body { font: 16px/1.5 system-ui, sans-serif; }
  main { display: grid; grid-template-columns: repeat(auto-fill, minmax(17em, 1fr)); gap: 1.5em; }
  a { overflow: hidden; border-radius: 8px; background: #23262f; color: inherit; text-decoration: none; }
  a:hover, a:focus { outline: 2px solid #6ea0f5; }
  img { display: block; width: 100%; aspect-ratio: 16 / 9; object-fit: cover; }
  a p { margin: 0.8em 1em; }
</style>
<h1>Twofold</h1>
<p>These are the editor and the samples of a small C++ engine. Each runs in this browser, and uploads nothing.</p>
<main>
CARDS
</main>
</html>
"""

docs, site = map(Path, sys.argv[1:])
entries = [("The editor", "images/editor.png", "twofold", "opens a model that you drop on it, to edit, collapse and download.")]
entries += [(name, image, name, text) for image, name, text in re.findall(
    r"\]\((images/[^)]+)\) \*\*\[(\w+)\]\([^)]+\)\*\* (.+?) \|", (docs / "gallery.md").read_text(encoding="utf-8"))]

cards = []
for title, image, name, text in entries:
    if (site / f"{name}.html").exists():
        shutil.copyfile(docs / image, site / f"{name}.png")
        plain = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text).replace("`", "")
        cards.append(f'<a href="{name}.html"><img src="{name}.png" alt=""><p><b>{title}</b> {html.escape(plain)}</p></a>')
(site / "index.html").write_text(PAGE.replace("CARDS", "\n".join(cards)), encoding="utf-8")
