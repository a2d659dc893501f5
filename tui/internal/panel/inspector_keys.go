package panel

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Act implements [Panel].
func (p *Inspector) Act(action string, v *View) Request {
	items := p.listRows(v)
	moved := p.move(action, len(items))
	it := items[p.cursor]
	p.current = it
	switch {
	case moved && it.role == entityRow:
		p.selected = it.path.Entity
	case it.role == localRow && !moved && action != "list.filter" && action != "inspector.spawn":
		return p.actOnLocal(action, it)
	case action == "list.expand":
		p.expand(it, v)
	case action == "list.collapse":
		p.collapse(it)
	case action == "list.choose":
		return p.choose(it, v)
	case action == "list.filter":
		p.Reveal(inspect.Path{})
		return askFilter("find by name, id or component", &p.filter)
	case action == "inspector.group":
		return p.groupByNext(v)
	case action == "inspector.spawn":
		return askLine("spawn", "with components", v.World.KnownComponents())
	case strings.HasPrefix(action, "inspector."):
		return p.actOnRow(action, it, v)
	}
	return Request{}
}

func (p *Inspector) expand(it item, v *View) {
	switch {
	case it.role == linkRow:
		p.Reveal(inspect.Path{Entity: p.farEnd(it)})
	case it.role == valueRow && it.value.Kind() == value.Entity && v.World.Valid(it.value.Entity()):
		p.Reveal(inspect.Path{Entity: it.value.Entity()})
	case it.role == valueRow, it.role == constantsRow:
		p.unfolded[fieldKey(it.path)] = true
	case it.foldable && !it.open:
		delete(p.folded, it.path.Entity)
	case it.role == pageRow && p.inDetail():
		p.allLinks = true
	case it.role == pageRow && it.from == 0:
		p.allEntities, p.selected, p.current = true, it.other, item{role: entityRow, path: inspect.Path{Entity: it.other}}
	case it.role == pageRow:
		p.from, p.current, p.cursor = it.from, item{label: "Entities"}, 0
	case it.role != headingRow && it.role != backRow:
		p.Reveal(it.path)
	}
}

func (p *Inspector) collapse(it item) {
	switch {
	case it.foldable:
		p.folded[it.path.Entity] = true
	case it.role == valueRow && it.open, it.role == constantsRow:
		p.unfolded[fieldKey(it.path)] = false
	case it.role == valueRow && it.depth > 0:
		p.current.path.Fields = it.path.Fields[:it.depth-1]
	default:
		p.Leave()
	}
}

// Leave goes from the details back to the overview, or from what was found or grouped to all
// entities, and reports whether it had to.
func (p *Inspector) Leave() bool {
	if !p.inDetail() {
		changed := p.filter != "" || p.grouping != ""
		p.filter, p.grouping, p.allEntities, p.from = "", "", false, 0
		return changed
	}
	p.current, p.cursor = item{role: entityRow, path: p.opened}, 0
	if p.opened.Entity == 0 {
		p.current.role = resourceRow
	} else {
		p.allEntities = true
	}
	p.opened = inspect.Path{}
	return true
}

func (p *Inspector) choose(it item, v *View) Request {
	switch {
	case it.role == backRow:
		p.Leave()
	case it.role == constantsRow, it.value.Len() > 0:
		p.unfolded[fieldKey(it.path)] = !it.open
	case it.role == valueRow:
		return p.actOnRow("inspector.edit", it, v)
	case it.role != localRow:
		p.expand(it, v)
	}
	return Request{}
}

// actOnRow answers the actions that are about the row's entity or value.
func (p *Inspector) actOnRow(action string, it item, v *View) Request {
	path := it.path
	if it.role == backRow {
		path = p.opened
	}
	switch action {
	case "inspector.story", "inspector.cause", "inspector.insert":
		return actOnEntity(action, cmp.Or(p.opened.Entity, path.Entity), v)
	case "inspector.remove":
		if it.role == linkRow {
			return Request{Edit: &inspect.Edit{Op: inspect.Unrelate, Path: path, Target: it.other}}
		}
		return removal(path)
	}
	data, err := v.World.Read(path)
	if path.Name == "" || err != nil {
		return Request{Say: "Put the cursor on a value first: " + v.Keys.Key("list.choose") + " opens an entity."}
	}
	spelt := v.World.Spell(path)
	switch action {
	case "inspector.edit":
		return Request{Ask: &Question{Label: "set " + spelt + " =", Text: literal(data, v), Answer: func(answer string) Request {
			return Request{Command: command.Set{Path: spelt, Value: answer}}
		}}}
	case "inspector.why":
		return Request{Command: command.Why{Path: spelt}}
	case "inspector.visit":
		return Request{Command: command.Visit{Path: spelt}}
	case "inspector.watch":
		return v.toggleWatch(spelt)
	case "inspector.plot":
		if data.Kind() != value.Number {
			return Request{Say: "Only a number can be plotted."}
		}
		return Request{Command: command.Plot{Expressions: spelt, Off: slices.Contains(v.Plotted, spelt)}}
	}
	return Request{}
}

func actOnEntity(action string, e ecs.Entity, v *View) Request {
	switch {
	case e == 0:
		return Request{Say: "Put the cursor on an entity first."}
	case action == "inspector.story":
		return Request{Command: command.Story{Entity: v.spell(e)}}
	case action == "inspector.cause":
		return Request{Cause: e}
	}
	has := v.World.Components(e)
	lacks := slices.DeleteFunc(v.World.KnownComponents(), func(name string) bool { return slices.Contains(has, name) })
	return askLine("insert "+v.spell(e), "", lacks)
}

func removal(path inspect.Path) Request {
	switch {
	case path.Entity == 0 || len(path.Fields) > 0:
		return Request{Say: "Put the cursor on a component to remove it, or on an entity to despawn it."}
	case path.Name == "":
		return Request{Edit: &inspect.Edit{Op: inspect.Despawn, Path: path}}
	}
	return Request{Edit: &inspect.Edit{Op: inspect.Remove, Path: path}}
}

// askLine asks for the end of a console line.
func askLine(start, remark string, choices []string) Request {
	return Request{Ask: &Question{Label: strings.TrimSpace(start + " " + remark), Choices: choices, Answer: func(end string) Request {
		return Request{Line: start + " " + end}
	}}}
}

// literal writes a value as an expression that gives it back, without the last digits of rounding error.
func literal(data value.Value, v *View) string {
	switch data.Kind() {
	case value.Entity:
		if v.World.Valid(data.Entity()) {
			return v.spell(data.Entity())
		}
		return "nil"
	case value.Number:
		return strconv.FormatFloat(data.Number(), 'g', 12, 64)
	case value.Text:
		return strconv.Quote(data.Text())
	}
	exact, _ := data.MarshalJSON()
	return string(exact)
}

// Click implements [Panel]. A second click opens or edits.
func (p *Inspector) Click(at image.Point, v *View) Request {
	items := p.listRows(v)
	hit, again := p.click(at, len(items))
	if !hit {
		return Request{}
	}
	it := items[p.cursor]
	p.current = it
	if it.role == entityRow {
		p.selected = it.path.Entity
	}
	if again || it.role == backRow || it.role == pageRow {
		return p.choose(it, v)
	}
	return Request{}
}

// Hints implements [Panel].
func (p *Inspector) Hints() []Hint {
	switch it := p.current; {
	case it.role == localRow:
		return []Hint{{"list.choose", "fold"}}
	case it.role == resourceRow && isVariable(it.path):
		return []Hint{{"list.choose", "open"}, {"inspector.edit", "edit"}, {"inspector.why", "why"}, {"inspector.watch", "watch"}, {"inspector.plot", "plot"}}
	case !p.inDetail():
		hints := []Hint{{"list.choose", "open"}, {"list.filter", "find"}, {"inspector.cause", "cause"}}
		if p.hasRelations {
			hints = append(hints, Hint{"inspector.group", "group"})
		}
		return append(hints, Hint{"inspector.story", "story"}, Hint{"inspector.spawn", "spawn"}, Hint{"inspector.remove", "despawn"})
	case it.role == linkRow:
		return []Hint{{"list.choose", "follow"}, {"inspector.why", "why"}, {"inspector.remove", "unlink"}, {"inspector.group", "group"}, {"inspector.cause", "cause"}}
	case it.role == valueRow && it.value.Kind() != value.Object && it.value.Kind() != value.List && it.path.Name != "":
		return []Hint{
			{"inspector.edit", "edit"}, {"inspector.why", "why"}, {"inspector.visit", "to writer"},
			{"inspector.watch", "watch"}, {"inspector.plot", "plot"},
		}
	}
	return []Hint{
		{"list.choose", "fold"}, {"inspector.cause", "cause"}, {"inspector.story", "story"}, {"inspector.insert", "insert"},
		{"inspector.remove", "remove"}, {"inspector.why", "why"},
	}
}
