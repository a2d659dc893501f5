package keymap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A Script holds keys during given frames. The zero value holds none.
type Script struct {
	spans []span
}

type span struct {
	key         ecs.Key
	first, last int
}

// ParseScript reads a list such as "KeyD@1-60,Space@12". Frames count from 1,
// and a range includes both of its ends.
func ParseScript(list string) (Script, error) {
	var script Script
	codes := allCodes()
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		name, frames, found := strings.Cut(item, "@")
		key, err := parseCode(strings.TrimSpace(name), codes)
		if err != nil {
			return Script{}, err
		}
		first, last, ok := parseFrames(frames)
		switch {
		case !found || !ok:
			return Script{}, fmt.Errorf("%q needs a frame or a range of frames, as in %s@12 or %[2]s@1-60", item, key)
		case first < 1:
			return Script{}, fmt.Errorf("%q starts too early: the first frame is 1", item)
		case last < first:
			return Script{}, fmt.Errorf("%q ends before it starts: write %s@%d-%d", item, key, last, first)
		}
		script.spans = append(script.spans, span{key, first, last})
	}
	return script, nil
}

func parseCode(name string, codes []string) (ecs.Key, error) {
	if i := slices.IndexFunc(codes, func(code string) bool { return strings.EqualFold(code, name) }); i >= 0 {
		return ecs.Key(codes[i]), nil
	}
	if code := codeOf(name); code != "" {
		codes = []string{string(code)}
	}
	return "", fmt.Errorf("unknown key %q.%s", name, english.Suggest(name, codes))
}

func parseFrames(frames string) (first, last int, ok bool) {
	from, to, isRange := strings.Cut(frames, "-")
	if !isRange {
		to = from
	}
	first, badFirst := strconv.Atoi(strings.TrimSpace(from))
	last, badLast := strconv.Atoi(strings.TrimSpace(to))
	return first, last, badFirst == nil && badLast == nil
}

// Events returns what to send before the given frame runs.
func (s Script) Events(frame int) []ecs.InputEvent {
	var events []ecs.InputEvent
	for _, span := range s.spans {
		event := ecs.InputEvent{Key: span.key}
		switch {
		case span.first == frame && !s.holds(span.key, frame-1):
			event.Kind = ecs.Press
		case span.last == frame-1 && !s.holds(span.key, frame):
			event.Kind = ecs.Release
		default:
			continue
		}
		if !slices.Contains(events, event) {
			events = append(events, event)
		}
	}
	return events
}

func (s Script) holds(key ecs.Key, frame int) bool {
	return slices.ContainsFunc(s.spans, func(span span) bool {
		return span.key == key && span.first <= frame && frame <= span.last
	})
}

// String returns the script in the form that [ParseScript] reads.
func (s Script) String() string {
	items := make([]string, len(s.spans))
	for i, span := range s.spans {
		items[i] = fmt.Sprintf("%s@%d", span.key, span.first)
		if span.last > span.first {
			items[i] += fmt.Sprint("-", span.last)
		}
	}
	return strings.Join(items, ",")
}

// LastFrame returns the last frame in which a key is held, or 0.
func (s Script) LastFrame() (last int) {
	for _, span := range s.spans {
		last = max(last, span.last)
	}
	return last
}
