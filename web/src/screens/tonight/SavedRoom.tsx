import type { VNode } from "preact";

import { PLAIN_READING, textFile } from "../../state/files";
import { openBook, tonight, updateTonight } from "../../state/tonight";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Panel } from "../../ui/Layout";

/** The rooms that version 1 saved. Each opens as a book. */
export function SavedRoom(): VNode | null {
  const { room, roomFile } = tonight.value;
  const typed = { file: textFile("The typed room", JSON.stringify(room)), reading: PLAIN_READING };
  const rooms = [...(roomFile ? [roomFile] : []), ...(room.length > 0 ? [typed] : [])];
  if (rooms.length === 0) return null;
  return (
    <Panel
      title="A room that you saved"
      about="Open it, and then rehearse from the time that it shows."
    >
      <div class="row">
        {rooms.map(({ file, reading }) => (
          <Button key={file.name} onClick={() => openBook(file, reading)}>
            Open {file.name}
          </Button>
        ))}
        <ConfirmButton
          question="It will be lost."
          onConfirm={() => updateTonight({ room: [], roomFile: null })}
        >
          Remove it
        </ConfirmButton>
      </div>
    </Panel>
  );
}
