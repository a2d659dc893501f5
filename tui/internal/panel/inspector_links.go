package panel

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// maxLinks is how many links of one relation are listed each way, until the user asks for more.
const maxLinks = 6

// appendLinks adds the opened entity's links, in both directions.
func (p *Inspector) appendLinks(items []item, w *inspect.World) []item {
	e, limit := p.opened.Entity, maxLinks
	if p.allLinks {
		limit = maxFields
	}
	for _, relation := range w.Relations() {
		name := relation.Name
		targets, sources := w.Targets(name, e), w.Sources(name, e)
		for _, target := range targets[:min(len(targets), limit)] {
			items = append(items, item{role: linkRow, path: inspect.Path{Entity: e, Name: name}, other: target})
		}
		for _, source := range sources[:min(len(sources), limit)] {
			items = append(items, item{role: linkRow, path: inspect.Path{Entity: source, Name: name}, other: e})
		}
		if hidden := max(0, len(targets)-limit) + max(0, len(sources)-limit); hidden > 0 {
			items = append(items, item{role: pageRow, path: inspect.Path{Name: name}, label: text.Grouped(hidden) + " more of " + name})
		}
	}
	return items
}

// farEnd returns the entity of a link that is not the opened one.
func (p *Inspector) farEnd(link item) ecs.Entity {
	if link.path.Entity == p.opened.Entity {
		return link.other
	}
	return link.path.Entity
}

func (p *Inspector) drawLink(pen *pen, link item, v *View) {
	th, arrow, ink := v.Theme, " ← ", v.Theme.Event
	if link.path.Entity == p.opened.Entity {
		arrow, ink = " → ", th.Warning
	}
	pen.skip(2).put(th.Component, link.path.Name).put(ink, arrow).put(th.Entity, v.World.Label(p.farEnd(link)))
}

// groupByNext goes round the relations, and back to parents and children.
func (p *Inspector) groupByNext(v *View) Request {
	names := append([]string{""}, english.Words(v.World.Relations(), func(r inspect.Relation) string { return r.Name })...)
	if len(names) == 1 {
		return Request{Say: "This sim has no relations."}
	}
	next := names[(slices.Index(names, p.grouping)+1)%len(names)]
	p.Leave()
	p.grouping, p.filter = next, ""
	clear(p.folded)
	return Request{}
}

// appendGroups adds the entities that the grouping relation links, each under its targets.
func (p *Inspector) appendGroups(items []item, w *inspect.World) []item {
	start, listed := len(items), map[ecs.Entity]bool{}
	var add func(e, under ecs.Entity, depth int, visible bool)
	add = func(e, under ecs.Entity, depth int, visible bool) {
		// An entity's sources are listed only under its first row, which also ends a cycle.
		first, sources := !listed[e], w.Sources(p.grouping, e)
		listed[e] = true
		if visible {
			items = append(items, item{
				role: entityRow, path: inspect.Path{Entity: e}, other: under, depth: depth,
				open: !p.folded[e], foldable: first && len(sources) > 0,
			})
		}
		for _, source := range sources {
			if first && len(items) < start+2*pageSize {
				add(source, e, depth+1, visible && !p.folded[e])
			}
		}
	}
	links := w.Links(p.grouping)
	// The first pass takes the targets that have none of their own. What is left hangs from cycles.
	for _, cycles := range []bool{false, true} {
		for _, link := range links {
			if len(items) >= start+pageSize {
				return append(items, item{label: "… and more: find one by name"})
			}
			if !listed[link.Target] && (cycles || len(w.Targets(p.grouping, link.Target)) == 0) {
				add(link.Target, 0, 0, true)
			}
		}
	}
	if len(links) == 0 {
		items = append(items, item{label: "  there are no links here"})
	}
	return items
}
