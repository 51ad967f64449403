package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const extension = ".rules"

func isRuleFile(name string) bool { return strings.EqualFold(filepath.Ext(name), extension) }

// ruleFiles puts in place of each folder the rule files in it and beneath it, but not hidden ones. Other names stay as they are.
func ruleFiles(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		found, err := ruleFilesIn(path)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func ruleFilesIn(folder string) (files []string, err error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return []string{folder}, nil //nolint:nilerr // the loader knows built-in names, and says what is wrong with the rest
	}
	// Through a file system, because filepath.WalkDir would not enter a folder that is named by a link.
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, filepath.FromSlash(name))
		switch hidden := name != "." && strings.HasPrefix(filepath.Base(path), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil:
			return fileProblem(path, "read", err)
		case !hidden && !entry.IsDir() && isRuleFile(name):
			files = append(files, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		if folder == "." {
			folder = "this folder"
		}
		err = problem("there are no rule files in "+folder, "their names end in .rules; regola new house.rules starts one")
	}
	return files, err
}
