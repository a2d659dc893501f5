package suggest

import "slices"

// Near is [Sentence] for a name that need not be a mistake. It suggests only what a
// few slips of the finger would explain.
func Near(name string, choices []string) string {
	typed := fold(name)
	return Sentence(name, slices.DeleteFunc(slices.Clone(choices), func(choice string) bool {
		return distance(typed, fold(choice)) > max(1, len(typed)/4)
	}))
}
