import { plural } from "@stepmark/core";
import {
  type ChangeEvent,
  type DragEvent,
  type MouseEvent,
  type ReactElement,
  useRef,
  useState,
} from "react";
import { Button } from "../../components/button.tsx";
import { TextField } from "../../components/fields.tsx";
import { type ChosenFile, describeChosen, fromDrop, fromPicker } from "./chosen-files.ts";

export function FileDrop({ onChoose }: { onChoose: (files: ChosenFile[]) => void }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const [chosen, setChosen] = useState<ChosenFile[]>([]);
  const choose = (files: ChosenFile[]): void => {
    // However they were chosen, the input shows the file's name or their number.
    const taken = new DataTransfer();
    for (const { file } of files) taken.items.add(file);
    if (input.current) input.current.files = taken.files;
    setChosen(files);
    onChoose(files);
  };
  const drop = async (event: DragEvent): Promise<void> => {
    event.preventDefault();
    setOver(false);
    const files = await fromDrop(event.dataTransfer);
    if (files.length > 0) choose(files);
  };
  const picker = {
    type: "file",
    // Otherwise choosing the same file again, after fixing it, would fire no change event.
    onClick: ({ currentTarget }: MouseEvent<HTMLInputElement>) => {
      currentTarget.value = "";
    },
    onChange: (event: ChangeEvent<HTMLInputElement>) => choose(fromPicker(event.target.files)),
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the input inside does the same by keyboard
    <div
      className={over ? "drop-zone over" : "drop-zone"}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <TextField
        ref={input}
        label="File"
        multiple
        hint="Choose or drop files, a folder or a zip: JSON Lines, JSON, CSV, TSV, xlsx, Parquet or an agent's logs, gzipped or not. Nothing is imported until you press Import."
        {...picker}
      />
      <div className="drop-folder">
        <Button onClick={() => folderInput.current?.click()}>Choose a folder</Button>
        {chosen.length > 1 && (
          <span className="muted">
            {describeChosen(chosen)}: {plural(chosen.length, "file")}, as one import
          </span>
        )}
      </div>
      <input ref={folderInput} hidden {...{ webkitdirectory: "" }} {...picker} />
    </div>
  );
}
