// The whole scenario as TOML.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { attempt } from "../../engine/faults";
import { changedScenario } from "../../engine/scenarios";
import type { Diagnostic } from "../../generated/types";
import { mayStoreDraft } from "../../state/impersonal";
import { project, revise, scenario, setDraft } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { Panel } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { NotStored } from "../../ui/NotStored";
import { asSentence } from "../../ui/words";

/** The text is checked when typing has paused for so long. */
const PAUSE_MILLIS = 400;

function useFaultsOf(draft: string | null): Diagnostic[] {
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  useEffect(() => {
    if (draft === null) return;
    const timer = setTimeout(() => setFaults(attempt(() => changedScenario(draft))), PAUSE_MILLIS);
    return () => clearTimeout(timer);
  }, [draft]);
  return draft === null ? [] : faults;
}

function selectLine(editor: HTMLTextAreaElement, line: number): void {
  const lines = editor.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  editor.focus();
  editor.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  editor.scrollTop = (editor.scrollHeight * (line - 5)) / lines.length;
}

export function AsText(): VNode {
  const { draft, standIns } = project.value;
  const editor = useRef<HTMLTextAreaElement>(null);
  const faults = useFaultsOf(draft);
  const apply = (): void => {
    if (draft === null) return;
    attempt(() => {
      const { toml } = changedScenario(draft);
      setDraft(null);
      revise({ scenario: toml });
    });
  };
  return (
    <Panel
      title="The restaurant as text"
      about="This is the TOML file that is saved, with every setting. Durations are in minutes."
      tools={
        <>
          <Button disabled={draft === null} onClick={() => setDraft(null)}>
            Discard changes
          </Button>
          <Button look="primary" disabled={draft === null || faults.length > 0} onClick={apply}>
            Apply
          </Button>
        </>
      }
    >
      <textarea
        ref={editor}
        aria-label="The restaurant as text"
        aria-invalid={faults.length > 0}
        spellcheck={false}
        autoCapitalize="off"
        wrap="off"
        value={draft ?? scenario.value}
        onInput={({ currentTarget: { value } }) =>
          setDraft(value === scenario.value ? null : value)
        }
      />
      {faults.length > 0 ? (
        <Notice tone="error">
          {faults.map(({ line, message }, position) => (
            <p key={position}>
              {line !== null && (
                <button
                  type="button"
                  class="link"
                  onClick={() => editor.current && selectLine(editor.current, line)}
                >
                  Line {line}:
                </button>
              )}{" "}
              {asSentence(message)}
            </p>
          ))}
          <p>The figures are still those of the last good text.</p>
        </Notice>
      ) : (
        draft !== null && (
          <Notice tone="info">
            <p>
              This text is not in use until you apply it. It then replaces the whole restaurant.
            </p>
          </Notice>
        )
      )}
      {draft !== null && !mayStoreDraft(draft, scenario.value, standIns) && (
        <NotStored>
          <b>A reload will not keep this text</b> unless you apply it.
        </NotStored>
      )}
    </Panel>
  );
}
