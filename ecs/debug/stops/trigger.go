package stops

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A trigger is shown a row of steps that begins with a First one. Where the run
// should stop after a step, it says what happened.
type trigger func(step replay.Step) (happened string)

// compile prepares a stop's trigger, or the condition of a breakpoint on a system.
func (s *Stop) compile() (err error) {
	var compiled *expression.Expression
	if source := cmp.Or(s.Condition, s.Watched); source != "" {
		if compiled, err = expression.Compile(source); err != nil {
			return err
		}
	}
	switch {
	case s.OnObserver:
		s.trigger = onObserver(s.System, compiled)
	case s.System != "" || s.IsOnLine():
		s.condition = compiled
	case s.OnError:
		s.trigger = onError
	case s.Event != "":
		s.trigger = onEvent(s.Event, compiled)
	case s.Watched != "":
		s.trigger = onChange(compiled)
	default:
		s.trigger = onceTrue(compiled)
	}
	return nil
}

// onObserver fires when an observer has run, if the condition is nil or true after that step.
func onObserver(label string, condition *expression.Expression) trigger {
	return func(step replay.Step) string {
		for _, note := range step.Notes {
			if note.Kind != trace.Observed || note.Observer != label {
				continue
			}
			if condition != nil && !isTrue(condition, step.World) {
				return ""
			}
			happened := fmt.Sprintf("%s set off %s by %s", step.World.Title(search.Taker(step)), step.World.Title(label), note.Subject)
			if note.Entity != 0 {
				happened += " on " + cmp.Or(note.Text, step.World.Label(note.Entity))
			}
			return happened
		}
		return ""
	}
}

// onEvent fires when an event is sent or triggered that meets the condition, which may be nil.
func onEvent(name string, condition *expression.Expression) trigger {
	return func(step replay.Step) string {
		for event := range search.EventsOf(step, name) {
			holds := condition == nil
			if !holds {
				holds, _ = condition.HoldsFor(step.World, event.Value)
			}
			if holds {
				return fmt.Sprintf("%s %s %s %.200s", search.Actor(step, event.Observer).Titled(step.World), verbs[event.Kind], name, event.Value)
			}
		}
		return ""
	}
}

var verbs = map[trace.NoteKind]string{trace.Sent: "sent", trace.Triggered: "triggered"}

// onError fires when a system fails.
func onError(step replay.Step) string {
	for _, note := range step.Notes {
		if note.Kind == trace.Failed {
			return fmt.Sprintf("%s failed: %s", search.Actor(step, note.Observer).Titled(step.World), note.Text)
		}
	}
	return ""
}

// isTrue counts a condition without a value as false.
func isTrue(condition *expression.Expression, w *inspect.World) bool {
	v, _ := condition.Peek(w)
	return v.Bool()
}

// onceTrue fires when a condition turns from false to true.
func onceTrue(condition *expression.Expression) trigger {
	var holds bool
	return func(step replay.Step) string {
		held := holds
		holds = isTrue(condition, step.World)
		switch {
		case step.First || held || !holds:
			return ""
		case step.Edit != nil:
			return "an edit made it true"
		}
		return "it is true after " + step.World.Title(search.Taker(step))
	}
}

// onChange fires when a value changes, comes or goes.
func onChange(watched *expression.Expression) trigger {
	var value value.Value
	var present bool
	return func(step replay.Step) string {
		old, wasPresent := value, present
		value, present = watched.Peek(step.World)
		if step.First || present == wasPresent && old.Equal(value) {
			return ""
		}
		path, _ := watched.Path(step.World)
		author := search.AuthorOf(path, step).String()
		if author != search.ByEngine && search.HasObservers(step.Notes) {
			author += " or an observer that it set off"
		}
		switch {
		case !present:
			return fmt.Sprintf("%s removed it; it was %.200s", author, old)
		case !wasPresent:
			return fmt.Sprintf("%s added it; it is %.200s", author, value)
		}
		fields, before, after, more := search.Narrow(old, value)
		what := "it"
		if len(fields) > 0 {
			what = "its " + strings.TrimPrefix(inspect.SpellFields(fields), ".")
		}
		was, is := before.Contrast(after)
		return fmt.Sprintf("%s changed %s, %.200s → %.200s%s", author, what, was, is, search.AndMore(more))
	}
}
