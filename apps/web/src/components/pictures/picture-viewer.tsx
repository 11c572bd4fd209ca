import { formatPercent, type Image } from "@stepmark/core";
import { type KeyboardEvent, type ReactElement, useLayoutEffect, useRef, useState } from "react";
import { imageSource } from "../../lib/image-source.ts";
import { keyName } from "../../lib/keys.ts";
import { Button } from "../button.tsx";
import { Dialog } from "../dialog.tsx";

const ZOOMS = [1, 1.5, 2, 3, 4, 6, 8];
const PAN_PIXELS = 120;
const PANS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface PictureViewerProps {
  /** `place` says where in the task a picture is. */
  pictures: (Image & { place?: string })[];
  first: number;
  onClose: () => void;
}

/** One picture at the size of the window. Arrows go to the next, or move about in one that is zoomed. */
export function PictureViewer({ pictures, first, onClose }: PictureViewerProps): ReactElement {
  const [at, setAt] = useState(first);
  const [level, setLevel] = useState(0);
  const frame = useRef<HTMLDivElement>(null);
  /** The point in the middle of the frame, as shares of the picture. It stays there while zooming. */
  const middle = useRef({ x: 0.5, y: 0.5 });
  useLayoutEffect(() => {
    const box = frame.current;
    box?.focus();
    box?.scrollTo(
      middle.current.x * box.scrollWidth - box.clientWidth / 2,
      middle.current.y * box.scrollHeight - box.clientHeight / 2,
    );
  }, [level]);

  const zoom = (by: number): void => {
    const box = frame.current;
    if (box)
      middle.current = {
        x: (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth,
        y: (box.scrollTop + box.clientHeight / 2) / box.scrollHeight,
      };
    setLevel(Math.max(0, Math.min(ZOOMS.length - 1, level + by)));
  };
  const turn = (by: number): void => {
    setAt((at + by + pictures.length) % pictures.length);
    setLevel(0);
  };
  // `useKeys` would not do: + needs Shift, and this may be open above another dialog.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [name, pan] = [keyName(event.nativeEvent), PANS[event.key]];
    if (event.key === "+" || event.key === "=") zoom(1);
    else if (event.key === "-") zoom(-1);
    else if (name === "0") setLevel(0);
    else if (name === "i" && !event.repeat) onClose();
    else if (pan && level > 0) frame.current?.scrollBy(pan[0] * PAN_PIXELS, pan[1] * PAN_PIXELS);
    else if (pan) turn(pan[0] + pan[1]);
    else return;
    event.preventDefault();
  };

  const picture = pictures[at] ?? { url: "" };
  const title = [pictures.length > 1 ? `Picture ${at + 1} of ${pictures.length}` : "Picture", picture.place]
    .filter(Boolean)
    .join(", ");
  const scale = ZOOMS[level] ?? 1;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the whole dialog
    <div className="picture-keys" onKeyDown={onKeyDown}>
      <Dialog title={title} onClose={onClose}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a pane that scrolls must be reachable by keyboard */}
        <section ref={frame} className="picture-frame" aria-label="Zoomed picture" tabIndex={0}>
          <img
            src={imageSource(picture)}
            alt={title}
            style={{ width: `${100 * scale}%`, height: `${100 * scale}%` }}
          />
        </section>
        <div className="row">
          <Button compact shortcut="+" onClick={() => zoom(1)}>
            Zoom in
          </Button>
          <Button compact shortcut="-" onClick={() => zoom(-1)}>
            Zoom out
          </Button>
          <Button compact shortcut="0" onClick={() => setLevel(0)}>
            Fit
          </Button>
          {pictures.length > 1 && (
            <>
              <Button compact onClick={() => turn(-1)}>
                Previous
              </Button>
              <Button compact onClick={() => turn(1)}>
                Next
              </Button>
            </>
          )}
          <span className="muted small" role="status">
            {level > 0
              ? `${formatPercent(scale)}. The arrows move about.`
              : pictures.length > 1 && "The arrows go to the other pictures."}
          </span>
        </div>
      </Dialog>
    </div>
  );
}
