package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
)

func header(origin Origin, path string) []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s %d\nsim %q\n", signature, version, seenFrom(path, origin.Sim))
	if origin.Digest != "" {
		fmt.Fprintf(&text, "digest %q\n", origin.Digest)
	}
	fmt.Fprintf(&text, "processor %q\n", runtime.GOARCH)
	for _, name := range slices.Sorted(maps.Keys(origin.Params)) {
		fmt.Fprintf(&text, "param %q %v\n", name, origin.Params[name])
	}
	for _, setting := range settingsOf(&origin.Config) {
		if value := setting.write(); value != "0" && value != "0s" {
			fmt.Fprintln(&text, setting.name, value)
		}
	}
	return text.Bytes()
}

// seenFrom makes a script's absolute path relative to the recording, so that the
// two can be handed out together.
func seenFrom(recording, sim string) string {
	folder, err := filepath.Abs(filepath.Dir(recording))
	if err != nil || !filepath.IsAbs(sim) {
		return sim
	}
	relative, err := filepath.Rel(folder, sim)
	if err != nil {
		return sim
	}
	// A folder must not be taken for the name of a built-in sim.
	if relative = filepath.ToSlash(relative); !strings.ContainsAny(relative, "./") {
		return "./" + relative
	}
	return relative
}

// lines appends what the file lacks of that many frames and edits.
func (r *Recorder) lines(out []byte, frames, edits int) []byte {
	for ; r.frames < frames; r.frames++ {
		out = r.editLines(out, edits, true)
		frame, _ := r.history.Frame(r.frames)
		for _, event := range frame.Input {
			out = appendInput(out, event)
		}
		var sum hash
		if r.frames < len(r.hashes) {
			sum = r.hashes[r.frames]
		}
		out = fmt.Appendf(out, "frame %d %s %s\n", r.frames, spellDuration(frame.Duration), sum)
	}
	return r.editLines(out, edits, false)
}

// editLines appends the edits of the frames that the file holds and, if asked,
// those within the next.
func (r *Recorder) editLines(out []byte, edits int, withinNext bool) []byte {
	h := r.history
	for ; r.edits < edits; r.edits++ {
		edit := h.Edits()[r.edits]
		at := edit.At
		atEnd := at.Turn == history.EndOfFrame || at.Frame <= h.Head().Frame && at == h.EndOf(at.Frame)
		if at.Frame > r.frames || at.Frame == r.frames && (atEnd || !withinNext) {
			break
		}
		turn := strconv.Itoa(at.Turn)
		if atEnd {
			turn = "end"
		}
		data, err := json.Marshal(edit.Edit)
		r.failure = cmp.Or(r.failure, err)
		out = fmt.Appendf(out, "edit %d %s %s\n", at.Frame, turn, data)
	}
	return out
}

func appendInput(out []byte, event ecs.InputEvent) []byte {
	switch event.Kind {
	case ecs.Press, ecs.Release:
		return fmt.Appendf(out, "%s %q\n", inputWords[event.Kind], event.Key)
	case ecs.Point, ecs.Scroll:
		return fmt.Appendf(out, "%s %v %v\n", inputWords[event.Kind], event.X, event.Y)
	}
	return out
}
