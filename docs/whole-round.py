"""Imports solutions.jsonl, has two people label it, settles their disagreements, and exports train.jsonl for TRL.

Set STEPMARK_TOKEN to an admin's token, and STEPMARK_URL if the server is not at http://127.0.0.1:4400.
"""

import json, os, urllib.error, urllib.request

URL = os.environ.get("STEPMARK_URL", "http://127.0.0.1:4400") + "/api/v1"
ADMIN = os.environ["STEPMARK_TOKEN"]


def send(token, method, path, body=None):
    raw = isinstance(body, bytes)
    kind = "application/octet-stream" if raw else "application/json"
    data = body if raw or body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": kind}
    try:
        return urllib.request.urlopen(urllib.request.Request(URL + path, data, headers, method=method)).read()
    except urllib.error.HTTPError as failure:
        raise SystemExit(json.load(failure)["error"]["message"])


def call(*request):
    return json.loads(send(*request))


def finish(job):
    while job["state"] == "running":
        job = call(ADMIN, "GET", f"/jobs/{job['id']}?wait=60")
    if job["state"] != "done":
        raise SystemExit(job["error"]["message"])
    return job["result"]


P = "/projects/scripted"
call(ADMIN, "POST", "/projects", {"name": "scripted"})
call(ADMIN, "PATCH", P + "/settings", {"overlap": 2})
upload = call(ADMIN, "POST", P + "/uploads", open("solutions.jsonl", "rb").read())["upload"]
finish(call(ADMIN, "POST", P + "/imports", {"upload": upload, "withoutLabels": True}))

# Two stand-ins for people: one blames the first step, and the other the last.
people = call(ADMIN, "POST", P + "/people", {"names": ["first", "last"], "withToken": True})["people"]
for person in people:
    while tasks := call(person["token"], "POST", P + "/claim", {"count": 5})["assignments"]:
        for task in tasks:
            sound = 0 if person["name"] == "first" else len(task["steps"]) - 1
            steps = [{"rating": 1}] * sound + [{"rating": -1}]
            labels = {"steps": steps, "finishReason": "found_error", "activeMs": 30000}
            call(person["token"], "PUT", f"/assignments/{task['id']}/annotation", labels)

while cases := call(ADMIN, "GET", P + "/review")["cases"]:
    path = f"{P}/review/{cases[0]['id']}"
    chosen = call(ADMIN, "GET", path)["annotations"][0]
    call(ADMIN, "PUT", path, {"action": "accept", "annotation": chosen["id"]})

# These two never agree, so the export has to be forced.
result = finish(call(ADMIN, "POST", P + "/exports", {"format": "trl", "training": True, "force": True}))
open("train.jsonl", "wb").write(send(ADMIN, "GET", f"{P}/exports/{result['file']}"))
print(result["records"], "records")
