import "./pictures.css";
import type { Image } from "@stepmark/core";
import { type ReactNode, useState } from "react";
import { imageSource } from "../../lib/image-source.ts";
import { PictureViewer } from "./picture-viewer.tsx";

/** Pictures in a row. Each is a button that opens it for zooming. */
export function Pictures({ images }: { images: Image[] | undefined }): ReactNode {
  const [opened, setOpened] = useState<number | null>(null);
  const [failed, setFailed] = useState<number[]>([]);
  if (!images?.length) return null;
  const nameOf = (at: number): string => (images.length > 1 ? `Picture ${at + 1}` : "Picture");
  return (
    <div className="pictures">
      {images.map((image, at) =>
        failed.includes(at) ? (
          <button key={at} type="button" className="button" onClick={() => setFailed([])}>
            {nameOf(at)} could not be loaded. Try again
          </button>
        ) : (
          <button key={at} type="button" className="picture" title="Zoom" onClick={() => setOpened(at)}>
            <img
              src={imageSource(image)}
              alt={nameOf(at)}
              onError={() => setFailed((others) => [...others, at])}
            />
          </button>
        ),
      )}
      {opened !== null && <PictureViewer pictures={images} first={opened} onClose={() => setOpened(null)} />}
    </div>
  );
}
