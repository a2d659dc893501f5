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

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Read opens a recording, up to its last whole frame.
func Read(path string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
		return nil, fmt.Errorf("%s: %w", path, errTooLong)
	}
	var text strings.Builder
	decoded := transform.NewReader(io.LimitReader(file, maxBytes), unicode.BOMOverride(transform.Nop))
	if _, err := io.Copy(&text, decoded); err != nil {
		return nil, err
	}
	return parse(path, lineEnds.Replace(text.String()))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func parse(path, text string) (*Recording, error) {
	r := reader{Recording: &Recording{Path: path}}
	number, begun := 0, false
	for raw := range strings.Lines(text) {
		number++
		line := strings.TrimSpace(raw)
		if line == "" || line[0] == '#' {
			continue
		}
		if !begun {
			if err := checkSignature(path, line); err != nil {
				return nil, err
			}
			begun = true
		} else if err := r.read(line); err != nil {
			if r.CutOff = !strings.HasSuffix(raw, "\n"); !r.CutOff {
				return nil, fmt.Errorf("%s:%d: the recording is damaged: %w. Get another copy, or delete this line and all after it", path, number, err)
			}
		}
	}
	switch {
	case !begun:
		return nil, fmt.Errorf("%s is empty, and not a recording", path)
	case len(r.hashes) == 0:
		return nil, fmt.Errorf("%s:%d: the recording is damaged: it ends before its first frame. Get another copy", path, number)
	}
	r.dropUnfinishedFrame()
	return r.Recording, nil
}

func checkSignature(path, line string) error {
	rest, signed := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(line), " ")), signature)
	found, err := strconv.Atoi(strings.TrimSpace(rest))
	switch {
	case !signed:
		return fmt.Errorf("%s is not a recording, or is damaged: it does not begin with %q. Make one with --record", path, signature)
	case err != nil || found < 1:
		return fmt.Errorf("%s: the recording is damaged: its first line has no version. Get another copy", path)
	case found > version:
		return fmt.Errorf("%s is from a newer version of ecs-sandbox: its format is version %d, and this one reads up to %d. Update ecs-sandbox", path, found, version)
	}
	return nil
}

type reader struct {
	*Recording
	// input belongs to the next frame.
	input []ecs.InputEvent
	named bool
}

// read changes nothing that matters if the line is not whole.
func (r *reader) read(line string) error {
	word, rest := cutWord(line)
	switch word = strings.ToLower(word); {
	case word == "frame":
		return r.readFrame(rest)
	case word == "edit":
		return r.readEdit(rest)
	case slices.Contains(inputWords[:], word) && len(r.hashes) > 0:
		return r.readInput(ecs.InputKind(slices.Index(inputWords[:], word)), rest)
	case len(r.hashes) == 0:
		return r.readHeader(word, rest)
	}
	return fmt.Errorf("%.20q begins no line that belongs here", word)
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

func unquote(text string) (string, error) {
	plain, err := strconv.Unquote(text)
	if err != nil {
		return "", fmt.Errorf("%.20q is not text in quotes", text)
	}
	return plain, nil
}

func (r *reader) readHeader(word, rest string) (err error) {
	if field := map[string]*string{"sim": &r.Origin.Sim, "digest": &r.Origin.Digest, "processor": &r.Processor}[word]; field != nil {
		*field, err = unquote(rest)
		r.named = r.named || word == "sim"
		return err
	}
	if word == "param" {
		var name string
		var value float64
		if _, err := fmt.Sscanf(rest+"\n", "%q %g\n", &name, &value); err != nil {
			return errors.New("a param needs a name in quotes and a number")
		}
		if r.Origin.Params == nil {
			r.Origin.Params = map[string]float64{}
		}
		r.Origin.Params[name] = value
		return nil
	}
	for _, setting := range settingsOf(&r.Origin.Config) {
		if setting.name == word {
			if setting.read(rest) != nil {
				return fmt.Errorf("%s cannot be %.20q", word, rest)
			}
			return nil
		}
	}
	return fmt.Errorf("%.20q begins no line that belongs here", word)
}

func (r *reader) readFrame(rest string) error {
	fields, next := strings.Fields(rest), len(r.hashes)
	if len(fields) != 3 {
		return errors.New("a frame needs a number, a duration and a hash")
	}
	duration, badDuration := time.ParseDuration(strings.ToLower(fields[1]))
	sum, badHash := strconv.ParseUint(fields[2], 16, 64)
	switch {
	case fields[0] != strconv.Itoa(next):
		return fmt.Errorf("frame %d should come next, not %.20q", next, fields[0])
	case badDuration != nil:
		return fmt.Errorf("%.20q is not a duration", fields[1])
	case fields[2] != "-" && (badHash != nil || len(fields[2]) != 16):
		return fmt.Errorf("%.20q is not a hash", fields[2])
	case next == 0 && !r.named:
		return errors.New("no line has come that names the sim")
	}
	if r.hashes = append(r.hashes, hash(sum)); next > 0 {
		r.Journal.Frames, r.input = append(r.Journal.Frames, inspect.Frame{Duration: duration, Input: r.input}), nil
	}
	return nil
}

func (r *reader) readInput(kind ecs.InputKind, rest string) error {
	event := ecs.InputEvent{Kind: kind}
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
	frame, rest := cutWord(rest)
	turn, data := cutWord(rest)
	var edit history.Edit
	var badFrame, badTurn error
	edit.At.Frame, badFrame = upTo(len(r.hashes))(frame)
	if edit.At.Turn = history.EndOfFrame; !strings.EqualFold(turn, "end") {
		edit.At.Turn, badTurn = upTo(history.EndOfFrame)(turn)
	}
	if err := cmp.Or(badFrame, badTurn); err != nil {
		return err
	}
	if json.Unmarshal([]byte(data), &edit.Edit) != nil || edit.Op == "" {
		return errors.New("the edit is not whole")
	}
	if edits := r.Journal.Edits; len(edits) > 0 && edits[len(edits)-1].At.Frame > edit.At.Frame {
		return errors.New("the edit is out of order")
	}
	r.Journal.Edits = append(r.Journal.Edits, edit)
	return nil
}

func (r *reader) dropUnfinishedFrame() {
	whole := slices.DeleteFunc(r.Journal.Edits, func(edit history.Edit) bool { return edit.At.Frame >= len(r.hashes) })
	r.CutOff = r.CutOff || len(r.input) > 0 || len(whole) < len(r.Journal.Edits)
	r.Journal.Edits = whole
}
