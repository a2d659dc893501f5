package recording

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A draft gathers lines for a file, and counts what the file will then hold.
type draft struct {
	text []byte
	// written counts the bytes that have gone into the file before text.
	written int
	extent
	// undoable holds the extent from before each fork that the file can undo.
	undoable []extent
	// foreign is set while the ids of edits are not those that a replay would give out.
	foreign bool
	// codes is nil unless the file holds the code of each reload that keeps the world. It has the digests written.
	codes map[string]bool
	err   error
}

// An extent counts the frames and edits of one future. Frame 0 counts too.
type extent struct{ frames, edits int }

func newDraft(origin Origin, path string) (d draft) {
	d.addLine("%s %d", signature, version)
	d.addOrigin(origin, path)
	return d
}

func (d *draft) addLine(format string, args ...any) {
	d.text = fmt.Appendf(d.text, format+"\n", args...)
}

// check returns an error if a line could not be drafted, or if the file would take more than limit bytes.
func (d *draft) check(limit int) error {
	if d.written+len(d.text) > limit {
		return tooLong(limit)
	}
	return d.err
}

// addJournal adds all that the file lacks of a journal. hashes may leave frames out.
func (d *draft) addJournal(journal replay.Journal, hashes map[int]hash, portable func(trace.Position) trace.Position) {
	// addEdits adds those before a position.
	addEdits := func(before trace.Position) {
		for ; d.edits < len(journal.Edits); d.edits++ {
			edit := journal.Edits[d.edits]
			edit.At = portable(edit.At)
			if edit.At.Compare(before) >= 0 {
				return
			}
			d.addEdit(edit)
		}
	}
	for ; d.frames <= len(journal.Frames); d.frames++ {
		addEdits(trace.Position{Frame: d.frames, Turn: replay.EndOfFrame})
		var frame inspect.Frame
		if d.frames > 0 {
			frame = journal.Frames[d.frames-1]
		}
		for _, event := range frame.Input {
			d.addInput(event)
		}
		d.addLine("frame %d %s %s", d.frames, formatDuration(frame.Duration), hashes[d.frames])
	}
	addEdits(trace.Position{Frame: d.frames})
}

// addPast adds the futures that can be brought back, each before the fork that
// dropped it, and then the present one. The draft must have no frames yet.
func (d *draft) addPast(past replay.Past) {
	journal, futures := past.Journal, make([]replay.Journal, len(past.Cuts))
	for i, cut := range slices.Backward(past.Cuts) {
		futures[i], journal = journal.After(cut).Clone(), journal.Before(cut)
		journal.Extend(cut.Dropped)
	}
	asItIs := func(at trace.Position) trace.Position { return at }
	d.addJournal(journal, nil, asItIs)
	for i, cut := range past.Cuts {
		d.addFork(cut)
		journal = journal.Before(cut)
		journal.Extend(futures[i])
		d.addJournal(journal, nil, asItIs)
	}
}

func (d *draft) addFork(cut replay.Cut) {
	d.addLine("fork %s %d", formatPosition(cut.At), cut.Edits)
	d.undoable = append(d.undoable[max(0, len(d.undoable)+1-replay.MaxCuts):], d.extent)
	d.extent = extent{cut.At.Frame + 1, cut.Edits}
}

func (d *draft) addEdit(edit replay.Edit) {
	line := editJSON{Edit: edit.Edit, Entities: edit.Entities, Systems: edit.Systems, Text: edit.Text, Foreign: edit.Foreign || d.foreign}
	if edit.Code != nil && edit.Code.Source.Digest != "" && d.codes != nil {
		line.First, line.Code = d.addCode(edit.Code.First), d.addCode(edit.Code)
	}
	data, err := json.Marshal(line)
	d.err = cmp.Or(d.err, err)
	d.addLine("edit %s %s", formatPosition(edit.At), data)
}

// addEditHashes adds the hashes just after some edits, of which the first has that index.
func (d *draft) addEditHashes(first int, hashes ...hash) {
	if d.foreign {
		return
	}
	for i, sum := range hashes {
		d.addLine("edited %d %s", first+i, sum)
	}
}

func (d *draft) addInput(event ecs.InputEvent) {
	switch event.Kind {
	case ecs.Press, ecs.Release:
		d.addLine("%s %q", inputWords[event.Kind], event.Key)
	case ecs.Point, ecs.Scroll:
		d.addLine("%s %v %v", inputWords[event.Kind], event.X, event.Y)
	}
}

func formatPosition(at trace.Position) string {
	if at.Turn == replay.EndOfFrame {
		return strconv.Itoa(at.Frame) + " end"
	}
	return fmt.Sprintf("%d %d", at.Frame, at.Turn)
}
