package panel

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Act implements [Panel].
func (p *Systems) Act(action string, v *View) Request {
	r := listSystems(v, p.folded)
	if len(r.systems) == 0 {
		return Request{}
	}
	row := p.moveCursor(r, action, v)
	system := r.systems[row.first]
	switch {
	case action == "list.filter":
		return p.askSystem(r)
	case row.kind == setHeading:
		return p.actOnSet(system.Set, action, v)
	case action == "list.collapse" && system.Set != "":
		p.onSet = true
		return p.actOnSet(system.Set, action, v)
	}
	return r.actOnSystem(row.first, action, v)
}

// moveCursor passes over the schedules' headings, and returns the row that it ends on.
func (p *Systems) moveCursor(r systemList, action string, v *View) systemRow {
	current := r.rows[r.rowOf(max(0, r.indexOf(p.Picked(v))), p.onSet)]
	rows := slices.DeleteFunc(slices.Clone(r.rows), func(row systemRow) bool { return row.kind == scheduleHeading })
	among := list{cursor: slices.Index(rows, current), area: p.area}
	among.move(action, len(rows))
	row := rows[among.cursor]
	p.picked, p.onSet = r.systems[row.first].Label, row.kind == setHeading
	return row
}

func (p *Systems) actOnSet(name, action string, v *View) Request {
	if p.folded == nil {
		p.folded = map[string]bool{}
	}
	switch {
	case action == "list.collapse", action == "list.expand":
		p.folded[name] = action == "list.collapse"
	case action == "list.choose":
		p.folded[name] = !p.folded[name]
	case action == "systems.disable":
		return toggleMembers(v.World.Members(name))
	case action == "systems.break":
		return toggleBreakpoints(v.World.Members(name), v)
	case strings.HasPrefix(action, "systems."):
		return Request{Say: name + " is a set. Put the cursor on one of its systems."}
	}
	return Request{}
}

// toggleMembers disables the members that still run or, if none does, enables them all.
func toggleMembers(members []inspect.System) (r Request) {
	off := slices.ContainsFunc(members, func(s inspect.System) bool { return !s.Disabled })
	for _, member := range members {
		if member.Disabled != off {
			r.Commands = append(r.Commands, command.Enable{System: member.Label, Off: off})
		}
	}
	return r
}

// toggleBreakpoints sets those that the members lack or, if they lack none, deletes them.
func toggleBreakpoints(members []inspect.System, v *View) (r Request) {
	set := slices.ContainsFunc(members, func(s inspect.System) bool { return !v.hasBreakpoint(s.Label) })
	for _, member := range members {
		if v.hasBreakpoint(member.Label) != set {
			r.Commands = append(r.Commands, v.toggleBreakpoint(member.Label).Command)
		}
	}
	return r
}

func (r systemList) actOnSystem(i int, action string, v *View) Request {
	system := r.systems[i]
	switch action {
	case "systems.break":
		return v.toggleBreakpoint(system.Label)
	case "systems.disable":
		if system.Disabled {
			return Request{Edit: &inspect.Edit{Op: inspect.Enable, System: system.Label}}
		}
		return Request{Edit: &inspect.Edit{Op: inspect.Disable, System: system.Label}}
	case "systems.move-up":
		return r.swap(i, -1, inspect.MoveBefore)
	case "systems.move-down":
		return r.swap(i, 1, inspect.MoveAfter)
	case "systems.source", "list.choose", "list.expand":
		return Request{Open: SourceName}
	case "systems.explain":
		if !v.World.Valid(v.Selected) {
			return Request{Say: "Select an entity first, in World or the Inspector."}
		}
		return Request{Command: command.Explain{Entity: v.spell(v.Selected), System: system.Label}}
	}
	return Request{}
}

func (r systemList) swap(i, by int, op inspect.Op) Request {
	system := r.systems[i]
	if system.Schedule == inspect.Observer {
		return Request{Say: "Observers run in the order added, and cannot be moved."}
	}
	if other := i + by; other >= 0 && other < len(r.systems) && r.systems[other].Heading() == system.Heading() {
		return Request{Edit: &inspect.Edit{Op: op, System: system.Label, Other: r.systems[other].Label}}
	}
	return Request{Say: fmt.Sprintf("%s can move only within %s.", titleOf(system), system.Heading())}
}

func (p *Systems) askSystem(r systemList) Request {
	titles := english.Words(r.systems, titleOf)
	return Request{Ask: &Question{Label: "find system", Choices: titles, Answer: func(answer string) Request {
		at := slices.Index(titles, answer)
		if at < 0 {
			at = slices.IndexFunc(titles, func(title string) bool { return contains(answer, title) })
		}
		if at < 0 {
			return Request{Say: fmt.Sprintf("There is no system %q.%s", answer, english.Suggest(answer, titles))}
		}
		p.Pick(r.systems[at].Label)
		delete(p.folded, r.systems[at].Set)
		return Request{}
	}}}
}

// Click implements [Panel]. The left margin sets breakpoints, as in an editor.
func (p *Systems) Click(at image.Point, v *View) Request {
	r := listSystems(v, p.folded)
	hit, _ := p.click(at, len(r.rows))
	if !hit {
		return Request{}
	}
	row := r.rows[p.cursor]
	label := r.systems[row.first].Label
	again := label == p.Picked(v) && v.Lit
	p.picked, p.onSet = label, row.kind == setHeading
	switch {
	case row.kind == scheduleHeading:
	case row.kind == setHeading:
		return p.Act("list.choose", v)
	case at.X < p.area.Min.X+2:
		return p.Act("systems.break", v)
	case again:
		return p.Act("systems.source", v)
	}
	return Request{}
}

// Hints implements [Panel].
func (p *Systems) Hints() []Hint {
	toggle := Hint{"systems.disable", "disable"}
	if p.isPickedDisabled {
		toggle.Label = "enable"
	}
	if p.onSet {
		return []Hint{{"list.collapse", "fold"}, {"list.expand", "unfold"}, {"systems.break", "break"}, toggle, {"check", "check"}}
	}
	return []Hint{
		{"systems.source", "source"}, {"systems.break", "break"}, toggle,
		{"systems.move-up", "earlier"}, {"systems.move-down", "later"}, {"systems.explain", "explain"}, {"check", "check"},
		{"memory", "memory"}, {"stages", "stages"},
	}
}
