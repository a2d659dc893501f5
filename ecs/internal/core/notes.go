package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// A Note tells an observer one thing that a system did.
type Note struct {
	Kind NoteKind
	// At is the position just after the system.
	At Position
	// System is its label, or empty outside systems.
	System string
	// Text is a log line, a warning or an error; for an entity, its label.
	Text string
	// Subject names the component or event.
	Subject string
	Entity  Entity
	// More, if not zero, says that this note only stands for that many more of its kind.
	More int

	// An event's data, who sent it, and which it is among that frame's events of its type.
	Value          value.Value
	Sender         string
	SentIn, Serial int

	// Code says what a warning is about, where tools need to know.
	Code   string
	Source Source
}

// A NoteKind says what a Note reports.
type NoteKind uint8

// The kinds of note.
const (
	Logged NoteKind = iota
	Warned
	Failed
	Sent
	Read
	Spawned
	Despawned
	Inserted
	Removed
	noteKinds
)

// The codes of the engine's warnings.
const (
	DeadEntity  = "dead-entity"
	UnknownName = "unknown-name"
	Dropped     = "dropped"
)

// mostDetails is the number of notes of one kind that one run of a system gives
// in full. The rest are counted, so that watching a flood costs little.
const mostDetails = 16

// A notebook collects what the running system does.
type notebook struct {
	observer func(Note)
	// activity is set if the observer wants more than logs, warnings and errors.
	activity bool
	onSpawn  func(Entity)
	counts   [noteKinds]int
	mail     []mail
	// early holds what was told before Start, while nobody was observing.
	early []Note
}

// mail is a bag from which the running system has sent or read events.
type mail struct {
	kind NoteKind
	bag  mailbag
	from int
}

// Observe sets who is told of log lines, warnings and errors and, if activity is
// set, of events and structural changes too.
func (a *App) Observe(observer func(Note), activity bool) {
	a.notes.observer, a.notes.activity = observer, activity && observer != nil
}

// Observed reports whether the App has an observer.
func (a *App) Observed() bool { return a.notes.observer != nil }

// Tell passes a note to the observer, adding when it happened and in which system.
func (a *App) Tell(note Note) {
	if a.world.parallel {
		panic(errParallel)
	}
	note.At = a.world.progress.Position
	if s := a.system; s != nil {
		note.System = s.Label
		if note.Source.File == "" && (note.Kind == Warned || note.Kind == Failed) {
			note.Source = s.Source
		}
	}
	if a.notes.observer != nil {
		a.notes.observer(note)
	} else if !a.started {
		a.notes.early = append(a.notes.early, note)
	}
}

// tellEarly passes on the notes of setting up, which an observer may have come too late for.
func (a *App) tellEarly() {
	for _, note := range a.notes.early {
		a.Tell(note)
	}
	a.notes.early = nil
}

func (n *notebook) open() { n.counts, n.mail = [noteKinds]int{}, n.mail[:0] }

func (a *App) mayDetail(kind NoteKind) bool {
	a.notes.counts[kind]++
	return a.notes.counts[kind] <= mostDetails || a.system == nil
}

func (a *App) noteChange(kind NoteKind, e Entity, t *storage.Type) {
	if a.notes.activity {
		a.tellChange(kind, e, t)
	}
}

func (a *App) tellChange(kind NoteKind, e Entity, t *storage.Type) {
	if kind == Spawned && a.notes.onSpawn != nil {
		a.notes.onSpawn(e)
	}
	if a.system == nil || !a.mayDetail(kind) {
		return
	}
	note := Note{Kind: kind, Entity: e, Text: a.world.Label(e)}
	if t != nil {
		note.Subject = t.Name
	}
	a.Tell(note)
}

// noteLater remembers events to tell of when the system ends and their cells are filled.
func (a *App) noteLater(kind NoteKind, bag mailbag, from int) {
	if a.notes.activity && !slices.ContainsFunc(a.notes.mail, func(m mail) bool { return m.bag == bag }) {
		a.notes.mail = append(a.notes.mail, mail{kind, bag, from})
	}
}

func (a *App) closeNotes() {
	for _, mail := range a.notes.mail {
		a.tellMail(mail)
	}
	for kind, count := range a.notes.counts {
		if count > mostDetails {
			a.Tell(Note{Kind: NoteKind(kind), More: count - mostDetails})
		}
	}
}

func (a *App) tellMail(m mail) {
	events := m.bag.events
	for i, mark := range storage.Cells[postmark](m.bag.postmarks)[m.from:] {
		note := Note{Kind: m.kind, Subject: events.Type.Name, SentIn: int(mark.Frame), Serial: int(mark.Serial)}
		if mark.System >= 0 {
			note.Sender = a.systems[mark.System].Label
		}
		if i == mostDetails {
			note.More = events.Len() - m.from - i
			a.Tell(note)
			return
		}
		note.Value = events.Value(m.from + i)
		a.Tell(note)
	}
}
