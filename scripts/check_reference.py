"""Fails if a public type, or anything that stands in a namespace, has no comment. Takes Doxygen's XML folder."""
import sys
from pathlib import Path
from xml.etree import ElementTree


def needing_comments(folder):
    for entry in ElementTree.parse(folder / "index.xml").iterfind("compound"):
        kind = entry.get("kind")
        if kind not in ("class", "struct", "namespace") or entry.findtext("name") == "std":
            continue
        compound = ElementTree.parse(folder / f"{entry.get('refid')}.xml").find("compounddef")
        if compound.get("prot") != "private":
            yield compound
            for member in compound.iter("memberdef"):
                if kind == "namespace" or (member.get("kind") == "enum" and member.get("prot") == "public"):
                    yield member


def has_comment(item):
    return any("".join(item.find(part).itertext()).strip() for part in ("briefdescription", "detaileddescription"))


def fault(item):
    place = item.find("location")
    name = item.findtext("compoundname") or item.findtext("name")
    return f"{place.get('file')}:{place.get('line')}: {name} has no comment"


faults = [fault(item) for item in needing_comments(Path(sys.argv[1])) if not has_comment(item)]
sys.exit("\n".join(faults) or None)
