package submission

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

// The limits for one learner.
const (
	maxBytes    = 32 << 20
	maxFiles    = 2000
	maxZipDepth = 3
)

func newRoom() *userfile.Room { return &userfile.Room{Bytes: maxBytes, Files: maxFiles} }

// leftUnread stands for a file that no sim can use, such as a video. It counts as a file, and takes no bytes.
var leftUnread = userfile.Listed{Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("")), nil }}

func filesOf(listing userfile.Listing) (files []file) {
	for _, name := range slices.Sorted(maps.Keys(listing)) {
		files = append(files, file{Listed: listing[name], name: name, source: name})
	}
	return files
}

// unpack returns the files with their content. In the place of a zip come the files in it.
func (s Submission) unpack() ([]file, error) {
	if s.err != nil {
		return nil, s.err
	}
	files, err := read(s.files, newRoom())
	if err != nil {
		return nil, fmt.Errorf("the answer cannot be read: %w", err)
	}
	return withHandIns(withWorkspaces(files)), nil
}

func read(files []file, room *userfile.Room) (all []file, err error) {
	files = slices.DeleteFunc(slices.Clone(files), func(f file) bool { return isPassedOver(f.name) })
	listing := userfile.Listing{}
	for _, f := range files {
		listing[f.source] = leftUnread
		if study.IsSource(f.name) || hasExtension(f.name, ".txt", ".zip") {
			listing[f.source] = f.Listed
		}
	}
	contents, err := listing.Read(room)
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		f.data = contents[f.source].Data
		if !isZip(f.name) {
			all = append(all, f)
		} else if inside, err := f.unzip(room); err == nil {
			all = append(all, inside...)
		} else {
			f.err = err
			all = append(all, f)
		}
	}
	return all, nil
}

func (f file) unzip(room *userfile.Room) ([]file, error) {
	if len(f.zipTimes) == maxZipDepth {
		return nil, fmt.Errorf("zips are nested more than %d deep here, which is the limit. Send the script in one zip", maxZipDepth)
	}
	listing, err := userfile.ListZip(bytes.NewReader(f.data), int64(len(f.data)))
	if err != nil {
		return nil, err
	}
	if isExport(listing) && len(group(listing)) > 1 {
		return nil, fmt.Errorf("%w, and not one answer. Give it to --class by itself", ErrIsExport)
	}
	inside, zipTimes := filesOf(listing), append(slices.Clone(f.zipTimes), f.ModTime)
	for i, inner := range inside {
		inside[i] = file{
			Listed: inner.Listed, name: f.name + "/" + inner.name, source: f.source + "/" + inner.name,
			upload: f.upload, late: f.late, zipTimes: zipTimes,
		}
	}
	return read(inside, room)
}

// withHandIns notes which files are in a hand-in, or in a browser's zip of work.
// If a hand-in is from a newer release, only its label stays, with the error.
func withHandIns(files []file) []file {
	for _, label := range slices.Clone(files) {
		folder, name := path.Split(label.name)
		if name == study.WorkLabel {
			markHandIn(files, folder, "")
		}
		if name != study.HandInLabel {
			continue
		}
		switch isLabel, err := study.CheckHandInLabel(label.text()); {
		case err != nil:
			label.err = err
			files = append(slices.DeleteFunc(files, func(f file) bool { return strings.HasPrefix(f.name, folder) }), label)
		case isLabel:
			markHandIn(files, folder+study.HandInScripts+"/", study.WorkspaceInLabel(label.text()))
		}
	}
	return files
}

func markHandIn(files []file, folder, workspace string) {
	for i, f := range files {
		if strings.HasPrefix(f.name, folder) {
			files[i].isInHandIn, files[i].workspace = true, cmp.Or(workspace, f.workspace)
		}
	}
}
