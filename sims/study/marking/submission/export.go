package submission

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

var (
	// Canvas writes NAME_LATE_ID_UPLOAD_FILE, where LATE is optional and NAME is in small letters. Text that was
	// typed in, or a link, has no UPLOAD. Anonymous marking has no NAME, and anon_ before an id with letters.
	// An ID counts all users of a site, so a first number of one or two digits more likely ends a NAME such as team_2.
	canvasName = regexp.MustCompile(`(?s)^(?:(LATE_)?anon_([[:alnum:]]{5})|([^/ .]*?(?:_\d\d?)?)_(LATE_)?(\d+))_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$`)
	// Moodle writes NAME_ID_assignsubmission_PLUGIN, and then the file after a slash, an underscore or both.
	// NAME has no underscores, and the default group has no ID.
	moodleName = regexp.MustCompile(`(?s)^([^/]+?)(?:_(\d+))?_+assignsubmission_[a-z0-9]+(?:_?/|_)(.*)$`)
)

// notAnswers end the names of what a teacher, an editor or Windows leaves in a class's folder.
var notAnswers = []string{".csv", ".xlsx", ".ods", ".estest", ".json", ".d.ts", ".ini", ".db"}

// OpenClass reads the names in a learning platform's export, or in a plain folder or zip with
// a file or a folder for each learner. Call release once the answers have been read.
func OpenClass(path string) (class []Submission, release func(), err error) {
	listing, release, err := list(path)
	if err == nil {
		// A zip that was made of the class's folder has that folder at its top.
		if inner, _ := study.WithoutTopFolder(listing); isExport(inner) || isZip(path) && !isExport(listing) && len(group(inner)) > 1 {
			listing = inner
		}
		addEmptyFolders(listing, path)
		class = group(listing)
	}
	if _, isHandIn := listing[study.HandInLabel]; isHandIn {
		err = errors.New("this is one learner's hand-in. Leave out --class")
	} else if err == nil && len(class) == 0 {
		err = errors.New("it holds no answers. Name an export, or a folder with a file or a folder for each learner")
	}
	if err != nil {
		release()
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return class, release, nil
}

// list returns the files of a folder or a zip. They can be read until release is called.
func list(path string) (listing userfile.Listing, release func(), err error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		listing, err = userfile.ListFolder(os.DirFS(path))
		return listing, func() {}, err
	case err != nil || !isZip(path):
		return nil, func() {}, errors.New("there is no folder or zip of that name. Check the path")
	}
	archive, err := os.Open(path)
	if err != nil {
		return nil, func() {}, err
	}
	listing, err = userfile.ListZip(archive, info.Size())
	maps.DeleteFunc(listing, func(name string, _ userfile.Listed) bool { return isPassedOver(name) })
	return listing, func() { archive.Close() }, err
}

// addEmptyFolders gives a row to a learner whose folder has nothing in it.
func addEmptyFolders(listing userfile.Listing, class string) {
	entries, _ := os.ReadDir(class) // A zip has none.
	for _, entry := range entries {
		if !entry.IsDir() || isPassedOver(entry.Name()+"/") {
			continue
		}
		if inside, _ := userfile.ListFolder(os.DirFS(filepath.Join(class, entry.Name()))); len(inside) == 0 {
			listing[entry.Name()+"/"] = userfile.Listed{}
		}
	}
}

// isExport goes by most of the names, since a learner's own file can look like Canvas's by chance.
func isExport(listing userfile.Listing) bool {
	matching := 0
	for name := range listing {
		if moodleName.MatchString(name) || canvasName.MatchString(name) {
			matching++
		}
	}
	return 2*matching > len(listing)
}

type learner struct{ name, id string }

// group returns a submission for each learner, in the order of their names.
func group(listing userfile.Listing) (class []Submission) {
	byLearner := map[learner][]file{}
	for _, f := range filesOf(listing) {
		if owner, f := identify(f); owner.name != "" {
			byLearner[owner] = append(byLearner[owner], f)
		}
	}
	for owner, files := range byLearner {
		isFolder := func(f file) bool { return f.name == "" }
		class = append(class, Submission{Name: owner.name, ID: owner.id, files: slices.DeleteFunc(files, isFolder)})
	}
	slices.SortFunc(class, func(a, b Submission) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return class
}

// identify returns whose a file is, and the file under the name that they gave it. The teacher's own files are nobody's.
func identify(f file) (learner, file) {
	if parts := moodleName.FindStringSubmatch(f.source); parts != nil {
		f.name = parts[3]
		return learner{parts[1], parts[2]}, f
	}
	if parts := canvasName.FindStringSubmatch(f.source); parts != nil {
		f.name, f.late = parts[7]+parts[8], parts[1]+parts[4] != ""
		f.upload, _ = strconv.Atoi(parts[6]) // Without a number it stays 0.
		if parts[2] != "" {
			return learner{"anon_" + parts[2], parts[2]}, f
		}
		return learner{cmp.Or(parts[3], parts[5]), parts[5]}, f
	}
	if folder, rest, isInFolder := strings.Cut(f.source, "/"); isInFolder {
		f.name = rest
		return learner{name: folder}, f
	}
	if hasExtension(f.name, notAnswers...) {
		return learner{}, f
	}
	return learner{name: stem(f.name)}, f
}

// Find returns the submission of the learner with that name or id.
func Find(class []Submission, typed string) (Submission, error) {
	names := english.Words(class, func(s Submission) string { return s.Name })
	at := english.Index(names, typed)
	found := slices.DeleteFunc(slices.Clone(class), func(s Submission) bool {
		return (s.ID == "" || s.ID != typed) && (at < 0 || s.Name != names[at])
	})
	switch {
	case len(found) == 0:
		return Submission{}, fmt.Errorf("there is no answer from %q.%s", typed, english.Suggest(typed, names))
	case len(found) > 1 && found[0].ID != found[1].ID:
		ids := english.Words(found, func(s Submission) string { return s.ID })
		return Submission{}, fmt.Errorf("%q can mean several learners. Give one of their ids: %s", typed, english.Safe(english.List(ids)))
	}
	return found[0], nil
}
