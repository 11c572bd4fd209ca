import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { StepTextField } from "../../components/editor/step-text-field.tsx";
import { AnswerText, RichText } from "../../components/rich-text/rich-text.tsx";
import { Candidates } from "./candidates.tsx";
import { goOn, rate } from "./path-state.ts";
import type { PathBuilder } from "./use-path.ts";

/** The end of the path: the next step's candidates and a place to write it, or the final answer. */
export function OpenStep({ builder, raw }: { builder: PathBuilder; raw: boolean }): ReactElement {
  const { path, shown, answer, status, writing, mayWrite, setWriting, ask, change } = builder;
  const number = path.taken.length + 1;
  const { written = "" } = path.open;
  return (
    <div className="path-open">
      <h3 className="eyebrow">{answer === null ? `Step ${number}` : "Final answer"}</h3>
      {answer !== null && (
        <div className="row written-preview">
          <AnswerText text={answer} raw={raw} />
        </div>
      )}
      <div className="row">
        <span className="muted small" role="status">
          {status}
        </span>
        {ask && (
          <Button compact shortcut="M" onClick={ask}>
            {answer === null ? "Ask again" : "It is not finished"}
          </Button>
        )}
        {mayWrite && !writing && (
          <Button compact shortcut="W" onClick={() => setWriting(true)}>
            {written ? "Go on writing" : `Write step ${number}`}
          </Button>
        )}
      </div>
      <Candidates
        key={number}
        step={shown}
        at={writing ? -1 : path.at}
        raw={raw}
        onSelect={(at) => change({ ...path, at })}
        onRate={(at, rating) => change(rate(path, shown, at, rating))}
        onGoOn={(at) => change(goOn(path, at))}
      />
      {writing && (
        <div className="written">
          <StepTextField
            label={`Step ${number}, with maths between $ signs. To end, write "The answer is" and the answer`}
            text={written}
            maxLength={20_000}
            onDone={builder.takeWritten}
            dispatch={(action) =>
              action.type === "type"
                ? change({ ...path, open: { ...path.open, written: action.text } }, false)
                : setWriting(false)
            }
          />
          {written && <RichText className="written-preview" text={written} raw={raw} />}
        </div>
      )}
    </div>
  );
}
