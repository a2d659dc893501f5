package study

import (
	"cmp"
	"strings"
)

// WithoutTopFolder returns what is in the one folder that holds all the files, and the name of that folder.
// The zip of a folder is like that. Without such a folder, it returns the files as they are.
func WithoutTopFolder[Files ~map[string]File, File any](files Files) (inside Files, top string) {
	inside = Files{}
	for name, file := range files {
		first, rest, isInFolder := strings.Cut(name, "/")
		if top = cmp.Or(top, first); !isInFolder || first != top {
			return files, ""
		}
		inside[rest] = file
	}
	return inside, top
}
