package syntax

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
)

// examples holds the lines in which it is hard to tell where one part ends and the next begins.
var examples = map[string]command.Command{
	": STEP Frames 3":                           command.Step{Count: 3},
	"back lines":                                command.Step{Unit: "line", Count: 1, Back: true},
	"continue 0":                                command.Step{},
	"goto frame 4 before deep water step 2":     command.Goto{Frame: 4, System: "deep water", Before: true, Step: 2},
	`goto 4 after "step"`:                       command.Goto{Frame: 4, System: "step"},
	"break line":                                command.Break{System: "line"},
	"break line when a":                         command.Break{System: "line", Condition: "a"},
	"break line main.ts:12:5 when i > 2":        command.Break{File: "main.ts", Line: 12, Condition: "i > 2"},
	`break line "my game.ts" : 3`:               command.Break{File: "my game.ts", Line: 3},
	`break hop when name == " when "`:           command.Break{System: "hop", Condition: `name == " when "`},
	"break event Hit when amount > 1":           command.Break{Event: "Hit", Condition: "amount > 1"},
	"query A,!B C where A.x in [1, 2]":          command.Query{With: []string{"A", "C"}, Without: []string{"B"}, Condition: "A.x in [1, 2]"},
	"writes Grid.cells[ 3 ] 7":                  command.Writes{Path: "Grid.cells[ 3 ]", Count: 7},
	"plot off max(a, b), c":                     command.Plot{Expressions: "max(a, b), c", Off: true},
	`set Bag.items["a=b"] = 1 == 2`:             command.Set{Path: `Bag.items["a=b"]`, Value: "1 == 2"},
	`spawn "A, B" Fly{n: 1}, Frog = A.Frog`:     command.Spawn{Name: `"A, B"`, Components: []command.Part{{Name: "Fly", Data: "{n: 1}"}, {Name: "Frog", Data: "A.Frog"}}},
	"insert Lily Pad Fly {n: 1}":                command.Insert{Entity: "Lily Pad", Component: command.Part{Name: "Fly", Data: "{n: 1}"}},
	"insert Lily Fly {n: 1}":                    command.Insert{Entity: "Lily", Component: command.Part{Name: "Fly", Data: "{n: 1}"}},
	"unrelate Tower Targets":                    command.Relate{Source: "Tower", Relation: "Targets", Off: true},
	"bubble Hit {n: 1} Old Helmet":              command.Trigger{Event: command.Part{Name: "Hit", Data: "{n: 1}"}, Entity: "Old Helmet", Bubble: true},
	"move deep water after high tide":           command.Move{System: "deep water", Other: "high tide"},
	"press keyd":                                command.Press{Key: "KeyD"},
	"point -1, (2 + 3)":                         command.Point{X: "-1", Y: "(2 + 3)"},
	"compare swap 'deep water' hop":             command.Compare{System: "deep water", Other: "hop"},
	`save "C:\new\my pond.esscene"`:             command.Save{File: `C:\new\my pond.esscene`},
	"\ufeff# a comment after a byte order mark": nil,
}

func TestWhereThePartsOfALineEnd(t *testing.T) {
	for line, want := range examples {
		if got, err := Parse(line); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %#v, %v", line, got, err)
		}
	}
}

func TestAnErrorPointsAtItsPlace(t *testing.T) {
	for line, marks := range map[string]string{
		"step 2 more":            "       ^^^^",
		"goto 3 behind hop":      "       ^^^^^^",
		"goto":                   "     ^",
		"break line main.ts":     "           ^^^^^^^",
		"plot a, b +* c":         "           ^",
		`print "池" + cuont(1)`:   "             ^^^^^",
		`spawn "Toad Fly`:        "      ^^^^^^^^^",
		"share a.esrec the note": "              ^^^^^^^^",
	} {
		if _, err := Parse(line); err == nil || !strings.HasSuffix(err.Error(), "\n  "+line+"\n  "+marks) {
			t.Errorf("want the marks\n  %s\n  %s\nbut got %v", line, marks, err)
		}
	}
}

func TestAPlotIsSplitOnlyAtItsOwnCommas(t *testing.T) {
	want := []string{"max(a, b)", `entity("x, \", y").v`, "[1, 2][0]"}
	if got := SplitPlot(strings.Join(want, " , ") + ","); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// FuzzParse needs no world, so it tries many more lines than FuzzConsoleLines.
func FuzzParse(f *testing.F) {
	for line := range examples {
		f.Add(line)
	}
	for usage := range Forms("") {
		f.Add(usage)
	}
	f.Fuzz(func(t *testing.T, line string) {
		parsed, err := Parse(line)
		if _, isOurs := errors.AsType[*Error](err); err != nil && (!isOurs || strings.Count(err.Error(), "\n") > 2) {
			t.Fatalf("%q gives the %T %q", line, err, err)
		}
		// A stop is stored as its line, so that has to read back.
		switch parsed.(type) {
		case command.Break, command.Watch:
			if again, err := Parse(parsed.String()); again != parsed && len(parsed.String()) <= maxLine {
				t.Errorf("%q is written as %q, which gives %#v, %v", line, parsed.String(), again, err)
			}
		}
	})
}
