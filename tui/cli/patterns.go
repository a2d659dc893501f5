package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// expandPatterns finds the files for a pattern such as answers\*.ts, since the shells of Windows do not.
// An argument stays as it is if it names a file. It also stays if it matches nothing, so that the command can say so.
func expandPatterns(args []string) (paths []string) {
	for _, arg := range args {
		found := pathsMatching(filepath.Clean(arg))
		if _, name := filepath.Split(arg); name == "" { // it ends in a slash
			found = slices.DeleteFunc(found, func(path string) bool { return !userfile.IsFolder(path) })
		}
		if userfile.Exists(arg) || len(found) == 0 {
			found = []string{arg}
		}
		paths = append(paths, found...)
	}
	return paths
}

// pathsMatching goes by the rules of Windows, which filepath.Glob does not: only * and ?
// are wildcards, and letter case makes no difference.
func pathsMatching(pattern string) (paths []string) {
	parent, name := filepath.Dir(pattern), filepath.Base(pattern)
	if userfile.Exists(pattern) {
		return []string{pattern}
	}
	if !strings.ContainsAny(pattern, "*?") || parent == pattern {
		return nil
	}
	for _, folder := range pathsMatching(parent) {
		entries, _ := os.ReadDir(folder) // nothing matches in what cannot be listed
		for _, entry := range entries {
			if nameMatches(name, entry.Name()) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return paths
}

// nameMatches does not let a wildcard match the dot of a hidden file, such as the ._a.ts that a Mac puts beside a.ts.
func nameMatches(pattern, name string) bool {
	if strings.HasPrefix(name, ".") && !strings.HasPrefix(pattern, ".") {
		return false
	}
	expression := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern))
	matches, _ := regexp.MatchString("(?is)^"+expression+"$", name) // a pattern that is not UTF-8 matches nothing
	return matches
}
