import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { Button } from "./Button";

interface ConfirmButtonProps {
  question: string;
  onConfirm: () => void;
  children: string;
}

/** For what cannot be undone. The button that was pressed becomes the one that says no. */
export function ConfirmButton({ question, onConfirm, children }: ConfirmButtonProps): VNode {
  const [isAsking, setIsAsking] = useState(false);
  const confirm = (): void => {
    setIsAsking(false);
    onConfirm();
  };
  return (
    <div class="row">
      {isAsking && <b role="alert">{question}</b>}
      {isAsking && (
        <Button look="danger" onClick={confirm}>
          Yes, {children.toLowerCase()}
        </Button>
      )}
      <Button onClick={() => setIsAsking(!isAsking)}>{isAsking ? "No, keep it" : children}</Button>
    </div>
  );
}
