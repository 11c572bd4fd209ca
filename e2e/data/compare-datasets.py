"""Loads each format's dataset folder, and compares it with the same export as text, read by Python's own parsers."""
import csv, json, sys
from datasets import load_dataset

JSON_TEXT = {"metadata", "rubric", "source", "tools"}
ADDED = {"sample_id", "generator", "votes", "confidence", "images", "problem_images", "other_keys"}
csv.field_size_limit(2**30)


def plain(value, key=None):
    """Without what only one side has: nulls for absent keys, JSON as text, and steps as objects."""
    if isinstance(value, str) and key in JSON_TEXT and value[:1] in "[{":
        return plain(json.loads(value))
    if isinstance(value, list):
        return [plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {name: plain(item, name) for name, item in value.items() if item is not None and name != "images"}
    return kept["text"] if list(kept) == ["text"] else kept


def as_cell(value):
    return "" if value is None else json.dumps(value) if isinstance(value, bool) else f"{value:g}" if isinstance(value, float) else str(value)


found = {}
for format in sys.argv[1:]:
    data = load_dataset(f"./{format}")["train"]
    with open(f"{format}.txt", encoding="utf-8-sig", newline="") as file:
        if format == "csv":
            expected = list(csv.DictReader(file))
        else:
            expected = json.load(file) if format == "processbench" else [json.loads(line) for line in file]
    assert len(data) == len(expected), format
    for row, record in zip(data, expected):
        if format == "csv":
            assert {name: as_cell(row[name]) for name in record} == record, (format, row["sample_id"])
        else:
            own = {name: value for name, value in row.items() if name not in ADDED or name in record and name != "images"}
            got, wanted = plain(own), plain(record)
            assert got == wanted, (format, [(got.get(name), wanted.get(name)) for name in got | wanted if got.get(name) != wanted.get(name)])
    last = next(row for row in data if row["sample_id"] == "late")
    found[format] = {name: last[name] for name in ["generator", "votes", "confidence"]}
    found[format]["pictures"] = [[*image.size, *image.getpixel((0, 0))] for image in last["images"]]

alone = load_dataset("parquet", data_files="alone.parquet", split="train")
found["alone"] = [image.size for image in alone[-1]["images"]]
print(json.dumps(found))
