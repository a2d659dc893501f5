package panel

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/worldview"
)

// World shows the entities.
type World struct {
	Lens worldview.View
	// Controls says how to play the sim.
	Controls   string
	HideGizmos bool
}

// Draw implements [Panel].
func (p *World) Draw(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	marks := p.marks(v)
	// The keys go at the bottom beside the controls, or else at the top.
	width, height := c.Size()
	keys, note := keysDown(v), th.Muted.Render(text.Truncate(p.note(v), width-13))
	if keys != "" && text.Width(keys+p.Controls)+7 > width {
		keys, note = "", th.Key.Render(text.Truncate(english.Safe(keys), width-13))
	}
	inside := th.Frame(c, "World", note, focused)
	if v.Other != nil {
		inside = drawDifference(inside, th, v.Other.First)
	}
	p.Lens.Draw(inside, th, stage.Of(v.World), marks)

	edge := penAt(c.Sub(1, 0, width-2, height), max(2, height-1))
	if keys != "" {
		edge.right(th.Key, " "+keys+" ", 0)
	}
	if p.Controls != "" {
		edge.put(th.Muted, " "+p.Controls+" ")
	}
}

func (p *World) marks(v *View) worldview.Marks {
	marks := worldview.Marks{Selected: v.Selected, Lit: litBy(v), InHand: v.Point.Entities}
	if !p.HideGizmos {
		marks.Gizmos = v.World.Gizmos()
	}
	if v.Lit {
		marks.System = v.System
	}
	if v.Turn != nil {
		marks.Touched = v.Turn.Touched
	}
	if v.Other != nil {
		marks.Ghosts, marks.GhostOf = stage.Of(v.Other.Old), v.Other.Counterpart
	}
	marks.Links = linksOf(v.Selected, v.World)
	return marks
}

// linksOf returns the first few links that lead to an entity, and then those that leave it.
func linksOf(e ecs.Entity, w *inspect.World) (links []worldview.Link) {
	const maxEachWay = 50
	if e == 0 {
		return nil
	}
	for _, relation := range w.Relations() {
		sources, targets := w.Sources(relation.Name, e), w.Targets(relation.Name, e)
		for _, source := range sources[:min(len(sources), maxEachWay)] {
			links = append(links, worldview.Link{Source: source, Target: e, Label: relation.Name})
		}
		for _, target := range targets[:min(len(targets), maxEachWay)] {
			links = append(links, worldview.Link{Source: e, Target: target, Label: relation.Name})
		}
	}
	return links
}

// drawDifference says below the entities where the ghosts' future first differs, and returns the room left.
func drawDifference(c canvas.Canvas, th *theme.Theme, first string) canvas.Canvas {
	width, height := c.Size()
	lines := text.Wrap(english.Safe(cmp.Or(first, "the two futures agree so far")), max(1, width-2))
	rows := min(len(lines), height/3)
	for y, line := range lines[:rows] {
		penAt(padded(c), height-rows+y).put(th.Warning, line)
	}
	return c.Sub(0, 0, width, height-rows)
}

func (p *World) note(v *View) string {
	var notes []string
	if len(v.Point.Entities) == 1 {
		notes = append(notes, "» "+v.World.Label(v.Point.Entities[0])+" «")
	}
	if v.Lit {
		notes = append(notes, "(seen by "+v.title(v.System)+")")
	}
	if p.HideGizmos {
		notes = append(notes, "gizmos hidden")
	}
	if v.Other != nil {
		notes = append(notes, strings.TrimSpace("ghosts "+v.Other.Variant))
	}
	if e := p.Lens.Following(); e != 0 {
		notes = append(notes, "following "+v.World.Label(e))
	}
	if p.Lens.Moved() {
		notes = append(notes, fmt.Sprintf("zoom %.3g×", p.Lens.Magnification()))
	}
	return english.Safe(strings.Join(notes, " · "))
}

// keysDown says what Input holds, or what the next frame will find if that is different.
func keysDown(v *View) string {
	keys, label := v.Down, "down:"
	if !v.Playing && v.Held != nil && !slices.Equal(v.Held, v.Down) {
		keys, label = v.Held, "next frame:"
		if len(keys) == 0 {
			return label + " no keys"
		}
	}
	if len(keys) == 0 {
		return ""
	}
	for _, key := range keys {
		label += " " + string(key)
	}
	return label
}

func litBy(v *View) func(ecs.Entity) bool {
	if !v.Lit {
		return nil
	}
	system, err := v.World.System(v.System)
	if err != nil {
		return nil
	}
	queries := system.Queries()
	return func(e ecs.Entity) bool {
		return slices.ContainsFunc(queries, func(q inspect.Query) bool { return q.Matches(e) })
	}
}

// Act implements [Panel].
func (p *World) Act(action string, v *View) Request {
	const columns, rows = 6, 3
	switch action {
	case "world.zoom-in":
		p.Lens.Zoom(1)
	case "world.zoom-out":
		p.Lens.Zoom(-1)
	case "world.pan-left":
		p.Lens.Pan(-columns, 0)
	case "world.pan-right":
		p.Lens.Pan(columns, 0)
	case "world.pan-up":
		p.Lens.Pan(0, -rows)
	case "world.pan-down":
		p.Lens.Pan(0, rows)
	case "world.fit":
		p.Lens.Reset()
	case "world.select":
		return reveal(p.Lens.Next(v.Selected))
	case "world.follow":
		return p.follow(v)
	}
	return Request{}
}

func (p *World) follow(v *View) Request {
	switch {
	case p.Lens.Following() != 0:
		p.Lens.Follow(0)
	case v.Selected == 0:
		return Request{Say: "Select an entity first: click it, or press " + v.Keys.Key("world.select") + "."}
	default:
		p.Lens.Follow(v.Selected)
	}
	return Request{}
}

// Click implements [Panel]. A click on nothing ends the selection.
func (p *World) Click(at image.Point, _ *View) Request {
	return reveal(p.Lens.Pick(at.X, at.Y))
}

// Hints implements [Panel].
func (p *World) Hints() (hints []Hint) {
	if p.Lens.Moved() {
		hints = []Hint{{"world.fit", "fit"}, {"world.follow", "follow"}}
	}
	if p.HideGizmos {
		hints = append(hints, Hint{"gizmos", "show gizmos"})
	}
	return hints
}
