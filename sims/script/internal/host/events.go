package host

import "github.com/dop251/goja"

// events is the parameters EventWriter and EventReader.
type events struct {
	*common
	guard *guard
}

func (es *events) export(m *module) {
	m.addParameter("EventWriter", anEvent, es.bindWriter)
	m.addParameter("EventReader", anEvent, es.bindReader)
}

// maxEvents is the number of events that one turn may send.
const maxEvents = 1_000_000

func (es *events) bindWriter(s *system, d *definition) argument {
	send := s.guest.Writer(d.typ)
	return constant(es.js.named("EventWriter("+d.name+")", es.js.object(methods{"send(event)": func(call goja.FunctionCall) goja.Value {
		es.turn.events++
		if es.turn.events > maxEvents {
			es.guard.stop("one run sent %d events, which is the limit. Does a loop never end?", maxEvents)
			return nil
		}
		send(es.store.eventCell(d, call.Argument(0)))
		return nil
	}})))
}

func (es *events) bindReader(s *system, d *definition) argument {
	read := s.guest.Reader(d.typ)
	return es.js.sequence("EventReader("+d.name+")", func() int { return len(read()) }, func() []any {
		cells := read()
		d.fetchedIn = es.turn.number
		events := make([]any, len(cells))
		for i := range cells {
			events[i] = es.store.liveOf(&cells[i], d).js
		}
		return events
	})
}
