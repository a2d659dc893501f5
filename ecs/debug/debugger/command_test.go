package debugger_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func TestEveryCommandWritesALineThatReadsBack(t *testing.T) {
	tried := 0
	for _, path := range transcripts(t) {
		for text := range strings.Lines(contentsOf(t, path)) {
			line, typed := strings.CutPrefix(text, "> ")
			if parsed, _ := debugger.Parse(line); typed && parsed != nil {
				again, err := debugger.Parse(parsed.String())
				noError(t, err)
				same(t, line, again, parsed)
				tried++
			}
		}
	}
	if tried < 200 {
		t.Errorf("only %d lines", tried)
	}
}

func TestJustTheLinesWithAFileWriteOne(t *testing.T) {
	for row := range strings.Lines(sitBy(t, pond).say("help")) {
		name, _, _ := strings.Cut(row, " ")
		parsed, _ := debugger.Parse(name + " pond.txt")
		same(t, row, debugger.WritesFile(parsed), strings.Contains(row, "FILE "))
	}
}

func TestAFalseAssertionHasItsValuesAndTheirWriters(t *testing.T) {
	s := sitBy(t, pond, "goto 12")
	answer, err := s.Do(t.Context(), command.Assert{Condition: `Freddy.Transform.position.x < count("Frog")`})
	noError(t, err)
	assertion := answer.(debugger.Assertion)
	var operands []string
	for _, operand := range assertion.Operands {
		operands = append(operands, fmt.Sprintln(operand.Text, operand.Value, operand.Write.By, operand.Write.At.Frame))
	}
	same(t, "holds", assertion.Holds, false)
	same(t, "operands", operands, []string{"count(\"Frog\") 1  0\n", "Freddy.Transform.position.x 20 hop 10\n"})
}

func TestAnUnknownNameIsNoSyntaxError(t *testing.T) {
	s := sitBy(t, pond)
	for line, want := range map[string]string{
		"assert Heron.Hunger.value > 1": "entity Heron",
		"assert Freddy.Wings.span > 1":  "component Wings",
		"assert Freddy.Frog.legs > 1":   "field legs",
		`assert count("Wings") > 1`:     "component Wings",
		`assert has(Freddy, "Wings")`:   "component Wings",
		`print resource("Score")`:       "resource Score",
		"disable fly":                   "system fly",
		"send Croak":                    "event Croak",
		"spawn Wings":                   "component Wings",
		"despawn Blue Heron":            "entity Blue Heron",
	} {
		parsed, err := debugger.Parse(line)
		noError(t, err)
		_, err = s.Do(t.Context(), parsed)
		if unknown, ok := errors.AsType[*inspect.UnknownNameError](err); !ok || unknown.Kind+" "+unknown.Name != want {
			t.Errorf("%s gives %v, want an unknown %s", line, err, want)
		}
	}
}

func TestAStopSeesEveryEventOfACrowd(t *testing.T) {
	s := sitBy(t, pondWith(func(app *ecs.App) {
		app.AddSystem(func(splashes ecs.EventWriter[Splash]) {
			for i := range 40 {
				splashes.Send(Splash{100 + i})
			}
		}, ecs.Named("rain"))
	}), "break event Splash where frame == 139")
	for _, move := range []command.Command{command.Continue{}, command.Goto{Frame: 3}, command.Reverse{}} {
		answer, err := s.Do(t.Context(), move)
		noError(t, err)
		if _, passesStops := move.(command.Goto); !passesStops && !strings.Contains(debugger.Print(answer).News, "rain sent Splash {frame: 139}") {
			t.Errorf("%s: %s", move, debugger.Print(answer).News)
		}
	}
}

// The console refuses such lines as it reads them, but a Go program can make any command.
func TestACommandThatNoLineGivesIsAnsweredOrRefused(t *testing.T) {
	s := sitBy(t, pond, "goto 3")
	comment, _ := debugger.Parse("# nothing to do")
	if answer, err := s.Do(t.Context(), comment); answer != nil || err != nil {
		t.Errorf("a comment gives %v, %v", answer, err)
	}
	for _, c := range []command.Command{
		command.Writes{Path: "Freddy.Hunger.value"}, command.Check{Frames: -1}, command.Continue{Frames: -1}, command.Reverse{Frames: -1},
	} {
		_, err := s.Do(t.Context(), c)
		failsWith(t, err, "must be")
	}
}
