package panel

import (
	"fmt"
	"image"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Act implements [Panel].
func (p *Events) Act(action string, v *View) Request {
	entries := p.listRows(v)
	p.sought = 0
	if p.move(action, len(entries)) {
		p.scrolled = true
	}
	switch action {
	case "list.filter":
		p.scrolled = false
		return askFilter("filter events", &p.filter)
	case "events.kind":
		p.category, p.scrolled = (p.category+1)%len(categories), false
	case "events.break-error":
		return v.toggleErrorStop()
	}
	if len(entries) == 0 {
		return Request{}
	}
	switch e := entries[p.cursor]; action {
	case "list.expand":
		p.expand(entries)
	case "list.collapse":
		p.collapse(entries)
	case "list.choose":
		return p.visit(e, v)
	case "events.break":
		return stopAt(e, v)
	case "events.select":
		return selectNext(e, v)
	}
	return Request{}
}

// expand opens a tree, or goes down it. On a plain entry it unfolds all repeats.
func (p *Events) expand(entries []entry) {
	switch e, next := entries[p.cursor], p.cursor+1; {
	case e.below > 0 && !e.open:
		p.setOpen(e, true)
		p.stayOn(e)
	case next < len(entries) && entries[next].depth > e.depth:
		p.cursor, p.scrolled = next, true
	case e.depth == 0:
		p.unfolded, p.scrolled = true, false
	}
}

// collapse goes up a tree to the cause, or closes it. On a plain entry it folds all repeats.
func (p *Events) collapse(entries []entry) {
	switch e := entries[p.cursor]; {
	case e.depth > 0:
		p.cursor, p.scrolled = causeOf(entries, p.cursor), true
	case e.open:
		p.setOpen(e, false)
	default:
		p.unfolded, p.scrolled = false, false
	}
}

// stayOn has the next listing put the cursor back on an entry, since opening it can split a fold.
func (p *Events) stayOn(e entry) {
	key := e.key()
	p.returnTo, p.scrolled = &key, true
}

func stopAt(e entry, v *View) Request {
	switch {
	case e.Kind == trace.Sent || e.Kind == trace.Read:
		return v.toggleEventStop(e.Subject)
	case e.Kind == trace.Failed:
		return v.toggleErrorStop()
	case actorOf(e.Note) != "":
		return v.toggleBreakpoint(actorOf(e.Note))
	}
	return Request{}
}

// selectNext goes round the entities that an entry names.
func selectNext(e entry, v *View) Request {
	entities := mentioned(e.Note, v.World)
	if len(entities) == 0 {
		return Request{Say: "This entry names no entity that is alive here."}
	}
	return reveal(entities[(slices.Index(entities, v.Selected)+1)%len(entities)])
}

// visit goes to just after the system that made an entry, and tells what its row had no
// room for. A call leads to its line, and an observer to its code.
func (p *Events) visit(e entry, v *View) Request {
	if e.call != nil {
		return Request{Code: &Code{actorOf(e.Note), e.call.Source}}
	}
	if e.Kind == trace.Observed {
		return Request{Code: &Code{System: e.Observer}}
	}
	at := e.At
	request := Request{Seek: &at}
	p.scrolled = e.depth > 0 && at == v.World.Position()
	switch {
	case e.Kind == trace.Sent || e.Kind == trace.Read:
		request.Say = fmt.Sprintf("%s %s, sent by %s in frame %d", e.Subject, v.World.Show(e.Value), v.title(e.Sender), e.SentIn)
	case e.Source.File != "":
		request.Say = e.Source.String() + ": " + e.Text
	case e.Entity != 0:
		request.Reveal = &inspect.Path{Entity: e.Entity}
	default:
		request.Say = e.Text
	}
	return request
}

// Click implements [Panel]. A second click opens a tree, or goes there.
func (p *Events) Click(at image.Point, v *View) Request {
	entries := p.listRows(v)
	hit, again := p.click(at, len(entries))
	p.scrolled, p.sought = p.scrolled || hit, 0
	switch {
	case !again:
		return Request{}
	case entries[p.cursor].below > 0 && !entries[p.cursor].open:
		return p.Act("list.expand", v)
	}
	return p.Act("list.choose", v)
}

// Hints implements [Panel].
func (p *Events) Hints() []Hint {
	var hints []Hint
	switch e := p.current; {
	case e.call != nil:
		return []Hint{{"list.choose", "show the line"}, {"list.down", "caller"}}
	case e.open && e.index < 0, e.words != "":
		hints = []Hint{{"list.down", "stack"}}
	case e.depth > 0:
		return []Hint{{"list.collapse", "cause"}, {"list.expand", "effect"}, {"events.select", "select entity"}, {"events.break", "break"}}
	case e.open:
		hints = []Hint{{"events.select", "select entity"}, {"list.collapse", "close"}}
	case e.below > 0:
		hints = []Hint{{"list.expand", "open"}}
	}
	fold := Hint{"list.expand", "unfold"}
	if p.unfolded {
		fold = Hint{"list.collapse", "fold"}
	}
	hints = append(hints, Hint{"list.choose", "go there"}, Hint{"list.filter", "filter"}, Hint{"events.kind", "kind"})
	if p.filtered() {
		hints = append(hints, Hint{"close", "show all"})
	}
	return append(hints, fold, Hint{"events.break", "break"}, Hint{"events.break-error", "break on errors"})
}
