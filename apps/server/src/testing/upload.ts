/** Uploads records to a project as a person of the scene, and gives the upload's id. */
export async function upload(scene, person, project, records) {
  const response = await scene.app.inject({
    method: "POST",
    url: `/api/v1/projects/${project}/uploads`,
    headers: { authorization: `Bearer ${person.token}`, "content-type": "application/octet-stream" },
    payload: JSON.stringify(records),
  });
  return response.json().upload;
}
