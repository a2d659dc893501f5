package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Finding is one thing that is, or may be, wrong with a sim.
type Finding struct {
	Kind     Kind
	Severity Severity
	// Systems holds the labels of those concerned.
	Systems []string
	// Message says in one line what is wrong.
	Message string
	// Sources are the places in the sim's code, the main one first.
	Sources []trace.Source
	// Evidence says what was seen, and Remedy what to do.
	Evidence []string
	Remedy   string
	// Frame is where it shows, and Lines are console lines that go there. There are
	// none for a sim that does not start.
	Frame int
	Lines []string

	View View
}

// IsProblem tells a bug from a note.
func (f Finding) IsProblem() bool { return f.Severity == Problem }

// A Kind says what sort of thing a Finding is.
type Kind = string

// The kinds of finding.
const (
	Cycle          Kind = "cycle"
	UnknownName    Kind = "unknown-name"
	Error          Kind = "error"
	Nondeterminism Kind = "nondeterminism"
	LostWrite      Kind = "lost-write"
	FrameRate      Kind = "frame-rate"
	Order          Kind = "order"
	UnreadEvent    Kind = "unread-event"
	NeverMatches   Kind = "never-matches"
	Slip           Kind = "slip"
	Unused         Kind = "unused"
	DanglingID     Kind = "dangling-id"
)

// Kinds lists them, the most important first.
var Kinds = []Kind{Cycle, UnknownName, Error, Nondeterminism, LostWrite, FrameRate, Slip, Order, UnreadEvent, NeverMatches, Unused, DanglingID}

// A Severity says how sure it is that a Finding is a bug.
type Severity string

// A problem is a bug. A note may be one, or may be meant.
const (
	Problem Severity = "problem"
	Note    Severity = "note"
)

func byImportance(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(b.Severity, a.Severity),
		cmp.Compare(slices.Index(Kinds, a.Kind), slices.Index(Kinds, b.Kind)),
		cmp.Compare(a.Frame, b.Frame),
		slices.Compare(a.Systems, b.Systems),
	)
}

// A turnEnd is the point just after a system's turn.
type turnEnd struct {
	frame int
	inspect.Turn
}

func lastTurnOf(w *inspect.World) turnEnd {
	turn, _ := w.LastTurn()
	return turnEnd{w.Position().Frame, turn}
}

// about begins a finding on one system, to be seen at a turnEnd.
func about(kind Kind, severity Severity, s inspect.System, at turnEnd) Finding {
	return Finding{
		Kind: kind, Severity: severity, Systems: []string{s.Label}, Sources: []trace.Source{s.Source},
		Frame: at.frame, View: viewAt(at),
	}
}

func isGo(s inspect.System) bool { return strings.HasSuffix(s.Source.File, ".go") }

// inLanguage picks the wording for the language that a system is written in.
func inLanguage(s inspect.System, inGo, inScript string) string {
	if isGo(s) {
		return inGo
	}
	return inScript
}

func frameName(frame int) string {
	if frame == 0 {
		return "Startup"
	}
	return fmt.Sprint("frame ", frame)
}

// contrast writes two values briefly, but with enough digits to tell them apart.
func contrast(a, b value.Value) (string, string) {
	one, other := a.String(), b.String()
	if one == other && a.Kind() == value.Number {
		return fmt.Sprint(a.Number()), fmt.Sprint(b.Number())
	}
	return clipped(one), clipped(other)
}

func clipped(text string) string { return english.Shorten(text, 60) }

// A View says where and how a Finding can be seen in the debugger.
type View struct {
	// Frame, System and Step name a turn. Without a System it is the end of the frame.
	Frame, Step int
	System      string
	// Rate, or else First and Second swapped, give a run to compare with.
	Rate          int
	First, Second string
	// Outsider is an entity that the System's query leaves out.
	Outsider ecs.Entity
	// exists is false for a sim that does not start.
	exists bool
}

func viewAt(at turnEnd) View {
	return View{Frame: at.frame, Step: at.Step, System: at.System, exists: true}
}

// lines returns the console lines that show the view.
func (v View) lines() []string {
	if !v.exists {
		return nil
	}
	move := fmt.Sprint("goto ", v.Frame)
	if v.System != "" {
		move += " after " + expression.Quoted(v.System)
	}
	if v.Step > 1 {
		move += fmt.Sprint(" step ", v.Step)
	}
	switch {
	case v.Rate > 0:
		return []string{move, fmt.Sprintf("compare %dfps", v.Rate)}
	case v.First != "":
		return []string{move, fmt.Sprintf("compare swap %s %s", expression.Quoted(v.First), expression.Quoted(v.Second))}
	case v.Outsider != 0:
		return []string{move, fmt.Sprintf("explain entity(%q) %s", v.Outsider, expression.Quoted(v.System))}
	}
	return []string{move}
}
