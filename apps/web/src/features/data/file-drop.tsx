import { type DragEvent, type ReactElement, useRef, useState } from "react";
import { TextField } from "../../components/fields.tsx";

export function FileDrop({ onChoose }: { onChoose: (file: File | undefined) => void }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    setOver(false);
    const [file] = event.dataTransfer.files;
    if (!file || !input.current) return;
    // Only one file is imported, so make the input show that file's name.
    const taken = new DataTransfer();
    taken.items.add(file);
    input.current.files = taken.files;
    onChoose(file);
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
        type="file"
        hint="Choose one, or drop it here: JSON Lines, JSON, CSV, TSV, xlsx or Parquet, gzipped or not. Nothing is imported until you press Import."
        // Otherwise choosing the same file again, after fixing it, would fire no change event.
        onClick={({ currentTarget }) => {
          currentTarget.value = "";
        }}
        onChange={(event) => onChoose(event.target.files?.[0])}
      />
    </div>
  );
}
