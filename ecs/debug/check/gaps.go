package check

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// noteGaps names the systems whose code the survey has not run to its end, so that "no problems" does not seem to cover them.
func (c *checker) noteGaps() {
	var idle, failing []string
	for _, label := range c.survey.order {
		switch f := c.survey.footprints[label]; {
		case f.Builtin:
		case !f.ran:
			idle = append(idle, f.Title())
		case f.failed && !c.wants(Error):
			failing = append(failing, f.Title())
		}
	}
	if len(idle) > 0 {
		c.addCaveat("Never run, and so not checked: %s. Give the sim keys or more frames.", firstNames(idle))
	}
	if len(failing) > 0 {
		c.addCaveat("Checked only up to an error: %s. To see it, include the kind %q.", firstNames(failing), Error)
	}
}

func (c *checker) addCaveat(format string, args ...any) {
	c.report.Caveats = append(c.report.Caveats, fmt.Sprintf(format, args...))
}

func firstNames(names []string) string {
	const most = 8
	if len(names) > most+1 {
		names = append(slices.Clone(names[:most]), fmt.Sprint(len(names)-most, " more"))
	}
	return english.List(names)
}
