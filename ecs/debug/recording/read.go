package recording

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// Read opens a recording, up to its last whole frame.
func Read(path string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, and not a recording. Name an .esrec file", path)
	case info.Size() > maxBytes:
		return nil, fmt.Errorf("%s: %w", path, tooLong(maxBytes))
	}
	var text strings.Builder
	if _, err := io.Copy(&text, userfile.Text(io.LimitReader(file, maxBytes))); err != nil {
		return nil, err
	}
	return parse(path, userfile.PlainLineEnds(text.String()))
}

func parse(path, text string) (*Recording, error) {
	r := reader{Recording: &Recording{Path: path}, inHeader: true}
	number := 0
	for raw := range strings.Lines(text) {
		number++
		line := strings.TrimSpace(raw)
		if line == "" || line[0] == '#' {
			continue
		}
		if r.Version == 0 {
			if err := r.readSignature(line); err != nil {
				return nil, err
			}
			continue
		}
		err := r.read(line)
		if err != nil && strings.HasSuffix(raw, "\n") {
			return nil, fmt.Errorf("%s:%d: the recording is damaged: %w. Get another copy, or delete this line and all after it", path, number, err)
		}
		r.CutOff = err != nil
	}
	switch {
	case r.Version == 0:
		return nil, fmt.Errorf("%s is empty, and not a recording", path)
	case len(r.hashes) == 0:
		return nil, fmt.Errorf("%s:%d: the recording is damaged: it ends before its first frame. Get another copy", path, number)
	}
	r.finish()
	return r.Recording, nil
}

// A reader builds a Recording line by line.
type reader struct {
	*Recording
	// input belongs to the next frame.
	input []ecs.InputEvent
	// inHeader is set at the start and after a reload line, and named once a line there has named the sim.
	inHeader, named bool
	// former is the origin from before the latest reload line.
	former Origin
	// cutHashes holds the hashes that each cut has dropped, from its own frame on.
	cutHashes [][]hash
	// codes holds the versions of the script by their digests.
	codes map[string]replay.Source
	// copied counts the frames and edits that forks, undos and reloads have gone over.
	copied int
}

func (r *reader) readSignature(line string) error {
	rest, signed := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(line), " "))+" ", signature+" ")
	found, err := strconv.Atoi(strings.TrimSpace(rest))
	switch {
	case !signed:
		return fmt.Errorf("%s is not a recording, or is damaged: it does not begin with %q. Make one with --record", r.Path, signature)
	case err != nil || found < 1:
		return fmt.Errorf("%s: the recording is damaged: its first line has no version. Get another copy", r.Path)
	case found > version:
		return fmt.Errorf("%s is from a newer version of ecs-sandbox: its format is version %d, and this one reads up to %d. Update ecs-sandbox", r.Path, found, version)
	}
	r.Version = found
	return nil
}

// bodyLines holds the reader of each line that can follow the header, by its first word.
var bodyLines = map[string]func(r *reader, rest string) error{
	"frame": (*reader).readFrame, "edit": (*reader).readEdit, "hash": (*reader).readHash, "edited": (*reader).readEdited, "turns": (*reader).readTurns,
	"fork": (*reader).readFork, "undo": (*reader).readUndo, "reload": (*reader).readReload, "code": (*reader).readCode,
	"caveat": (*reader).readCaveat, "at": (*reader).readAt, "stop": (*reader).readStop, "select": (*reader).readSelect, "note": (*reader).readNote,
}

// read changes nothing that matters if the line is not whole.
func (r *reader) read(line string) error {
	word, rest := cutWord(line)
	word = strings.ToLower(word)
	readBody, input := bodyLines[word], slices.Index(inputWords[:], word)
	switch {
	case readBody == nil && input < 0 && r.inHeader:
		return r.readHeader(word, rest)
	case readBody == nil && input < 0, len(r.hashes) == 0 && word != "frame" && word != "edit" && word != "code":
		return misplaced(word)
	case word != "edit" && !r.named:
		return errors.New("the line that names the sim is missing")
	}
	r.inHeader = len(r.hashes) == 0 && word != "frame"
	if readBody == nil {
		return r.readInput(ecs.InputKind(input), rest)
	}
	return readBody(r, rest)
}

func misplaced(word string) error {
	return fmt.Errorf("a line that begins with %.20q does not belong here", word)
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// cutPosition reads a frame, up to lastFrame, and a turn or the word end.
func cutPosition(text string, lastFrame int) (at trace.Position, rest string, err error) {
	frame, rest := cutWord(text)
	turn, rest := cutWord(rest)
	var badFrame, badTurn error
	at.Frame, badFrame = upTo(lastFrame)(frame)
	at.Turn = replay.EndOfFrame
	if !strings.EqualFold(turn, "end") {
		at.Turn, badTurn = upTo(replay.EndOfFrame)(turn)
	}
	return at, rest, cmp.Or(badFrame, badTurn)
}

func parseHash(text string) (hash, error) {
	sum, err := strconv.ParseUint(text, 16, 64)
	if text != "-" && (err != nil || len(text) != 16) {
		return 0, fmt.Errorf("%.20q is not a hash", text)
	}
	return hash(sum), nil
}

func (r *reader) lastFrame() int { return len(r.hashes) - 1 }

func (r *reader) readFrame(rest string) error {
	fields, next := strings.Fields(rest), len(r.hashes)
	if len(fields) != 3 {
		return errors.New("a frame needs a number, a duration and a hash")
	}
	duration, badDuration := time.ParseDuration(strings.ToLower(fields[1]))
	sum, badHash := parseHash(fields[2])
	switch {
	case fields[0] != strconv.Itoa(next):
		return fmt.Errorf("frame %d should come next, not %.20q", next, fields[0])
	case badDuration != nil:
		return fmt.Errorf("%.20q is not a duration", fields[1])
	case badHash != nil:
		return badHash
	}
	r.hashes = append(r.hashes, sum)
	if next > 0 {
		r.Frames, r.input = append(r.Frames, inspect.Frame{Duration: duration, Input: r.input}), nil
	}
	r.moveBookmark(trace.Position{Frame: next, Turn: replay.EndOfFrame})
	return nil
}

// readHash takes the hash of a frame that was written before it had been run.
func (r *reader) readHash(rest string) error {
	number, digits := cutWord(rest)
	frame, badFrame := upTo(r.lastFrame())(number)
	sum, badHash := parseHash(digits)
	if err := cmp.Or(badFrame, badHash); err != nil {
		return err
	}
	r.hashes[frame] = sum
	return nil
}

// readEdited takes the hash just after an edit. Without it, an edit after the last frame could not be verified.
func (r *reader) readEdited(rest string) error {
	number, digits := cutWord(rest)
	edit, badEdit := upTo(len(r.Edits) - 1)(number)
	sum, badHash := parseHash(digits)
	if badEdit == nil && r.hashVersion == core.HashVersion {
		r.Edits[edit].Hash = uint64(sum)
	}
	return cmp.Or(badEdit, badHash)
}

func (r *reader) readTurns(rest string) error {
	number, digits := cutWord(rest)
	frame, err := upTo(r.lastFrame())(number)
	if err != nil {
		return err
	}
	if r.fingerprints == nil {
		r.fingerprints = map[int]string{}
	}
	r.fingerprints[frame] = strings.ToLower(digits)
	return nil
}

// maxFrameInput is far more than a keyboard and a mouse can send in one frame.
const maxFrameInput = 100_000

func (r *reader) readInput(kind ecs.InputKind, rest string) error {
	event := ecs.InputEvent{Kind: kind}
	if len(r.input) == maxFrameInput {
		return fmt.Errorf("one frame has more than %d input events, which is the limit", maxFrameInput)
	}
	if kind == ecs.Press || kind == ecs.Release {
		key, err := unquote(rest)
		if err != nil {
			return err
		}
		event.Key = ecs.Key(key)
	} else if _, err := fmt.Sscanf(rest+"\n", "%g %g\n", &event.X, &event.Y); err != nil {
		return errors.New(inputWords[kind] + " needs two numbers")
	}
	r.input = append(r.input, event)
	return nil
}

func (r *reader) readEdit(rest string) error {
	at, data, err := cutPosition(rest, r.lastFrame()+1)
	if err != nil {
		return err
	}
	var edit editJSON
	if json.Unmarshal([]byte(data), &edit) != nil || edit.Op == "" {
		return errors.New("the edit is not whole")
	}
	if len(r.Edits) > 0 && r.Edits[len(r.Edits)-1].At.Frame > at.Frame {
		return errors.New("the edit is out of order")
	}
	code, err := r.codeOf(edit)
	if err == nil {
		r.Edits = append(r.Edits, replay.Edit{At: at, Edit: edit.Edit, Entities: edit.Entities, Systems: edit.Systems, Text: edit.Text, Foreign: edit.Foreign, Code: code})
	}
	return err
}

// finish drops what the file has only begun: a frame, or the header after a reload.
func (r *reader) finish() {
	whole := slices.DeleteFunc(r.Edits, func(edit replay.Edit) bool { return edit.At.Frame > r.lastFrame() })
	r.CutOff = r.CutOff || len(r.input) > 0 || len(whole) < len(r.Edits) || r.inHeader
	r.Edits, r.Caveat = whole, english.SafeLines(r.Caveat)
	if r.Bookmark != nil {
		r.Bookmark.Note = english.SafeLines(r.Bookmark.Note)
	}
	if r.inHeader {
		r.Origin = r.former
	}
	if r.hashVersion != core.HashVersion {
		clear(r.hashes)
		r.fingerprints = nil
	}
	r.setCodesAside()
}
