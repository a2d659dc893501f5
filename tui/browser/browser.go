// Package browser serves the sandbox, and can change in any release.
// It turns what a visitor of the site does into command lines: a link, a dropped file, the way back after a reload.
//
// The folders beside it are the rest of the site, which docs/browser-inside.md describes.
package browser

import (
	"path/filepath"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/shell"
)

// A Visitor is the user of one browser.
type Visitor struct {
	// Home is the folder that the browser keeps.
	Home string
	// Sims names the built-in ones.
	Sims []string
	// Tell shows some news on the page.
	Tell func(news string)
}

// Projects returns the folder of the visitor's own scripts and projects.
func (v Visitor) Projects() string { return filepath.Join(v.Home, "projects") }

func (v Visitor) courses() string { return filepath.Join(v.Home, "courses") }

// menu is the command line that opens the menu. It is not nil.
var menu = []string{}

// CommandLine carries out a request of the page, and returns the command line that follows, or nil.
// There are three requests. Any other words are a command line already.
//
//	link WHAT [FILE]   opens what follows the # of a link. FILE has a course's zip, if the page could fetch that, or the rest of a link to a run
//	open FILE...       takes in files that were dropped or picked
//	pack FILE          writes all of the visitor's work as a zip
func (v Visitor) CommandLine(request []string) ([]string, error) {
	if len(request) < 2 {
		return append(menu, request...), nil
	}
	switch verb, args := request[0], request[1:]; verb {
	case "link":
		return v.follow(args[0], args[1:])
	case "open":
		return v.open(args)
	case "pack":
		return nil, v.pack(args[0])
	}
	return request, nil
}

// WayBack returns the command line that opens a place again after a reload. args is the one that the program began with.
func WayBack(args []string, place shell.Place) []string {
	isCourse := len(args) > 1 && args[0] == "learn" && filepath.IsAbs(args[1])
	switch {
	case place.Step != "" && isCourse:
		return []string{"learn", args[1], place.Step}
	case place.Step != "" && len(args) > 0 && args[0] == "practice":
		return []string{"practice", place.Step}
	case place.Step != "":
		return []string{"learn", place.Step}
	case place.Kept:
		return []string{"resume"}
	case isCourse: // The usual menu has no way into a teacher's course.
		return args[:2]
	}
	return menu
}
