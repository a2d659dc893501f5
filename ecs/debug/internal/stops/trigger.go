package stops

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Trigger is shown a row of steps that begins with a First one. Where the run
// should stop after a step, it says what happened.
type Trigger func(step history.Step) (happened string)

// OnEvent triggers when an event is sent.
func OnEvent(name string) Trigger {
	return func(step history.Step) string {
		for _, note := range step.Notes {
			if note.Kind == inspect.Sent && note.Subject == name {
				return fmt.Sprintf("%s sent %s %.200s", search.Author(step), name, note.Value)
			}
		}
		return ""
	}
}

// OnError triggers when a system fails.
func OnError() Trigger {
	return func(step history.Step) string {
		for _, note := range step.Notes {
			if note.Kind == inspect.Failed {
				return fmt.Sprintf("%s failed: %s", search.Author(step), note.Text)
			}
		}
		return ""
	}
}

// When triggers when a condition becomes true. One without a value counts as false.
func When(condition *expression.Expression) Trigger {
	var holds bool
	return func(step history.Step) string {
		held := holds
		v, _ := condition.Peek(step.World)
		if holds = v.Bool(); step.First || held || !holds {
			return ""
		}
		if step.Edit != nil {
			return "an edit made it true"
		}
		return "it is true after " + search.Author(step)
	}
}

// OnChange triggers when a value changes, comes or goes.
func OnChange(watched *expression.Expression) Trigger {
	var value inspect.Value
	var present bool
	return func(step history.Step) string {
		old, wasPresent := value, present
		if value, present = watched.Peek(step.World); step.First || present == wasPresent && old.Equal(value) {
			return ""
		}
		path, _ := watched.Path(step.World)
		author := search.AuthorOf(path, step)
		was, is := old.Contrast(value)
		switch {
		case !present:
			return fmt.Sprintf("%s took it away; it was %.200s", author, was)
		case !wasPresent:
			return fmt.Sprintf("%s brought it in as %.200s", author, is)
		}
		return fmt.Sprintf("%s changed it, %.200s → %.200s", author, was, is)
	}
}
