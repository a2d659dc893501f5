package launch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/keycode"
)

// Keys are held during given frames. The zero value holds none.
type Keys struct {
	spans []span
}

type span struct {
	key         ecs.Key
	first, last int
}

// ParseKeys reads a list such as "KeyD@1-60,Space@12". Frames count from 1,
// and a range includes both of its ends.
func ParseKeys(list string) (Keys, error) {
	var keys Keys
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		name, frames, found := strings.Cut(item, "@")
		key, err := parseCode(strings.TrimSpace(name))
		if err != nil {
			return Keys{}, err
		}
		first, last, ok := parseFrames(frames)
		switch {
		case !found || !ok:
			return Keys{}, fmt.Errorf("%q needs a frame or a range of frames, as in %s@12 or %[2]s@1-60", item, key)
		case first < 1:
			return Keys{}, fmt.Errorf("%q starts too early: the first frame is 1", item)
		case last < first:
			return Keys{}, fmt.Errorf("%q ends before it starts: write %s@%d-%d", item, key, last, first)
		}
		keys.spans = append(keys.spans, span{key, first, last})
	}
	return keys, nil
}

func parseCode(name string) (ecs.Key, error) {
	switch meant := keycode.Meant(name); {
	case meant != "" && strings.EqualFold(meant, name):
		return ecs.Key(meant), nil
	case meant != "":
		return "", fmt.Errorf("unknown key %q. Did you mean %q?", name, meant)
	}
	return "", fmt.Errorf("unknown key %q.%s", name, english.Suggest(name, keycode.All()))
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
func (k Keys) Events(frame int) []ecs.InputEvent {
	var events []ecs.InputEvent
	for _, span := range k.spans {
		event := ecs.InputEvent{Key: span.key}
		switch {
		case span.first == frame && !k.holds(span.key, frame-1):
			event.Kind = ecs.Press
		case span.last == frame-1 && !k.holds(span.key, frame):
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

func (k Keys) holds(key ecs.Key, frame int) bool {
	return slices.ContainsFunc(k.spans, func(span span) bool {
		return span.key == key && span.first <= frame && frame <= span.last
	})
}

// String returns them in the form that [ParseKeys] reads.
func (k Keys) String() string {
	items := make([]string, len(k.spans))
	for i, span := range k.spans {
		items[i] = fmt.Sprintf("%s@%d", span.key, span.first)
		if span.last > span.first {
			items[i] += fmt.Sprint("-", span.last)
		}
	}
	return strings.Join(items, ",")
}

// LastFrame returns the last frame in which a key is held, or 0.
func (k Keys) LastFrame() (last int) {
	for _, span := range k.spans {
		last = max(last, span.last)
	}
	return last
}
