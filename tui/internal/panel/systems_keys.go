package panel

import (
	"fmt"
	"image"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Act implements [Panel].
func (p *Systems) Act(action string, v *View) Request {
	r := listSystems(v)
	if len(r.systems) == 0 {
		return Request{}
	}
	// The cursor moves among the systems, and so passes over headings.
	among := list{cursor: max(0, r.indexOf(p.Picked(v))), area: p.area}
	among.move(action, len(r.systems))
	system := r.systems[among.cursor]
	p.picked = system.Label

	switch action {
	case "systems.break":
		return v.toggleBreakpoint(system.Label)
	case "systems.disable":
		if system.Disabled {
			return Request{Edit: &inspect.Edit{Op: inspect.Enable, System: system.Label}}
		}
		return Request{Edit: &inspect.Edit{Op: inspect.Disable, System: system.Label}}
	case "systems.move-up":
		return r.swap(among.cursor, -1, inspect.MoveBefore)
	case "systems.move-down":
		return r.swap(among.cursor, 1, inspect.MoveAfter)
	case "systems.source", "list.choose", "list.expand":
		return Request{Open: SourceName}
	case "systems.explain":
		if !v.World.Valid(v.Selected) {
			return Request{Say: "Select an entity first, in World or the Inspector."}
		}
		return Request{Command: command.Explain{Entity: v.spell(v.Selected), System: system.Label}}
	case "list.filter":
		return p.askSystem(r)
	}
	return Request{}
}

func (r systemList) swap(i, by int, op inspect.Op) Request {
	system := r.systems[i]
	if other := i + by; other >= 0 && other < len(r.systems) && r.systems[other].Schedule == system.Schedule {
		return Request{Edit: &inspect.Edit{Op: op, System: system.Label, Other: r.systems[other].Label}}
	}
	return Request{Say: fmt.Sprintf("%s can move only within %s.", system.Label, system.Schedule)}
}

func (p *Systems) askSystem(r systemList) Request {
	var labels []string
	for _, system := range r.systems {
		labels = append(labels, system.Label)
	}
	return Request{Ask: &Question{Label: "find system", Choices: labels, Answer: func(answer string) Request {
		at := slices.Index(labels, answer)
		if at < 0 {
			at = slices.IndexFunc(labels, func(label string) bool { return contains(answer, label) })
		}
		if at < 0 {
			return Request{Say: fmt.Sprintf("There is no system %q.%s", answer, inspect.Suggest(answer, labels))}
		}
		p.picked = labels[at]
		return Request{}
	}}}
}

// Click implements [Panel]. The left margin sets breakpoints, as in an editor.
func (p *Systems) Click(at image.Point, v *View) Request {
	r := listSystems(v)
	hit, _ := p.click(at, len(r.rows))
	if !hit {
		return Request{}
	}
	label := r.systems[r.rows[p.cursor].system].Label
	again := label == p.Picked(v) && v.Lit
	p.picked = label
	switch {
	case r.rows[p.cursor].heading:
	case at.X < p.area.Min.X+2:
		return p.Act("systems.break", v)
	case again:
		return p.Act("systems.source", v)
	}
	return Request{}
}

// Hints implements [Panel].
func (p *Systems) Hints() []Hint {
	return []Hint{
		{"systems.source", "source"}, {"systems.break", "break"}, {"systems.disable", "disable"},
		{"systems.move-up", "earlier"}, {"systems.move-down", "later"}, {"systems.explain", "explain"}, {"check", "check"},
	}
}
