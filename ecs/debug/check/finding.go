package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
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
	// Frame is where it shows.
	Frame int
	// Commands go there, and may then compare or explain. Lines are the same as text.
	// A sim that does not start has none.
	Commands []command.Command
	Lines    []string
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
		Frame: at.frame, Commands: goTo(at),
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

// goTo returns the commands that lead to a turnEnd. Without a System, that is the end of the frame.
func goTo(at turnEnd) []command.Command {
	move := command.Goto{Frame: at.frame, System: at.System}
	if at.Step > 1 {
		move.Step = at.Step
	}
	return []command.Command{move}
}
