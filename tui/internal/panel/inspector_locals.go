package panel

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// appendLocals adds the variables in scope, if the position is at a line of a script. The
// title avoids the word "local", since a system's Local is something else.
func (p *Inspector) appendLocals(items []item, v *View) []item {
	line := v.Point.Line
	if line == nil {
		return items
	}
	if len(line.Locals) == 0 {
		return append(items, item{label: "No variables at this line"})
	}
	items = append(items, item{label: "Variables at this line"})
	for _, local := range line.Locals {
		// No name in the world begins with a space.
		items = p.appendValue(items, item{role: localRow, path: inspect.Path{Name: " " + local.Name}, label: local.Name, value: local.Value}, v)
	}
	return items
}

func drawLocal(pen *pen, it item, v *View) {
	th := v.Theme
	pen.skip(min(it.depth, 8)).put(th.Faint, foldMark(it.open, it.value.Len() > 0)).put(th.Text, it.label)
	switch {
	case it.open:
		pen.skip(1).put(th.Faint, it.value.Class())
	case it.value.IsPlaceholder():
		pen.tab(min(13, pen.end/3)).put(th.Faint, it.value.String())
	default:
		pen.tab(min(13, pen.end/3)).value(v, it.value)
	}
}

// actOnLocal answers the keys that fold and unfold a local. No other applies to one.
func (p *Inspector) actOnLocal(action string, it item) Request {
	switch key := fieldKey(it.path); {
	case action == "list.expand", action == "list.choose":
		p.unfolded[key] = action == "list.expand" || !it.open
	case action == "list.collapse" && it.open:
		p.unfolded[key] = false
	case action == "list.collapse" && it.depth > 0:
		p.current.path.Fields = it.path.Fields[:it.depth-1]
	case action != "list.collapse":
		return Request{Say: "This variable belongs to a call, not to the world. Step back by line to see where it was set."}
	}
	return Request{}
}
