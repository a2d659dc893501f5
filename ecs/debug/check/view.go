package check

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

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

// ViewOf returns a finding's view.
func ViewOf(f Finding) View { return f.view }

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
		move += " after " + quoted(v.System)
	}
	if v.Step > 1 {
		move += fmt.Sprint(" step ", v.Step)
	}
	switch {
	case v.Rate > 0:
		return []string{move, fmt.Sprintf("compare %dfps", v.Rate)}
	case v.First != "":
		return []string{move, fmt.Sprintf("compare swap %s %s", quoted(v.First), quoted(v.Second))}
	case v.Outsider != 0:
		return []string{move, fmt.Sprintf("explain entity(%q) %s", v.Outsider, quoted(v.System))}
	}
	return []string{move}
}

// quoted puts a label in quotes if the console would otherwise read it as several.
func quoted(label string) string {
	if text := strconv.Quote(label); strings.ContainsAny(label, " '") || text != `"`+label+`"` {
		return text
	}
	return label
}
