package submission

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// passedOver matches what is hidden, other people's packages, and the copies that the sandbox has put aside.
	passedOver = regexp.MustCompile(`(^|/)(\.|node_modules/|__MACOSX/|kept/[^/]+-\d+/)|\.(before|theirs)-\d+[./]`)
	// numbered matches the number that a platform or a browser gives a second copy: freeze-1, freeze (1).
	numbered = regexp.MustCompile(`(?:-(\d+)| ?\((\d+)\))((?:\.[[:alpha:]]+)*)$`)
	word     = regexp.MustCompile(`\p{Lu}+\p{Ll}*|\p{Ll}+|\p{Lo}+|\d+`)
)

func isPassedOver(name string) bool { return passedOver.MatchString(name) }

func hasExtension(name string, extensions ...string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(strings.ToLower(name), extension) })
}

func isZip(name string) bool { return hasExtension(name, ".zip") }

func isScript(name string) bool {
	return hasExtension(withoutTxt(name), ".ts", ".js", ".mts", ".mjs") && !hasExtension(name, ".d.ts")
}

func isDocument(name string) bool {
	return hasExtension(name, ".rtf", ".doc", ".docx", ".odt", ".pages", ".pdf")
}

// isMain reports whether a script is where a project starts.
func isMain(name string) bool {
	return strings.HasSuffix("/"+name, "/src/main.ts") || strings.HasSuffix("/"+name, "/src/main.js")
}

// withoutTxt takes off the .txt that an editor adds, or a learner whose platform refuses .ts.
func withoutTxt(name string) string {
	if hasExtension(name, ".txt") {
		return name[:len(name)-len(".txt")]
	}
	return name
}

// stem returns a path without its extension: freeze for freeze.ts.txt.
func stem(name string) string {
	if isScript(name) {
		name = withoutTxt(name)
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// unnumbered returns a path without the numbers of copies, and the number of each of its parts.
func unnumbered(name string) (plain string, numbers []int) {
	parts := strings.Split(name, "/")
	numbers = make([]int, len(parts))
	for i, part := range parts {
		if match := numbered.FindStringSubmatch(part); match != nil {
			parts[i] = strings.TrimSuffix(part, match[0]) + match[3]
			numbers[i], _ = strconv.Atoi(match[1] + match[2]) // Too large a number gives the largest.
		}
	}
	return strings.Join(parts, "/"), numbers
}

// plainName is the same for all copies of a script: freeze for a/Freeze (1).ts.txt.
func plainName(name string) string {
	plain, _ := unnumbered(path.Base(name))
	return strings.ToLower(stem(plain))
}

// longestIn returns the length of the longest name whose words are in a text, or 0.
// So freeze is in MyFreeze_2, and own is not in brown.
func longestIn(text string, names []string) (longest int) {
	words := func(s string) string {
		return " " + strings.ToLower(strings.Join(word.FindAllString(s, -1), " ")) + " "
	}
	text = words(text)
	for _, name := range names {
		if len(name) > longest && strings.Contains(text, words(name)) {
			longest = len(name)
		}
	}
	return longest
}
