// Saving a file without ever harming its previous contents.
#include "lib/text/files.h"

#include "lib/base/error.h"
#include "lib/base/format.h"

#include <atomic>
#include <cerrno>
#include <climits>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utility>

namespace nodal {
namespace {

class Descriptor {
public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor &&other) noexcept : number_(other.release()) {}
  Descriptor &operator=(Descriptor &&other) noexcept { return std::swap(number_, other.number_), *this; }
  ~Descriptor() {
    if (*this) close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

private:
  int number_;
};

// A name within an open folder. Working from the folder means that no path ever grows longer than the caller's.
struct Entry {
  Descriptor folder;
  std::string name;
};

// Where the symbolic links from `path` end, whether or not a file is there. Nothing if they pass through /proc, as
// /dev/stdout does: such a link stands for a file that is already open, whose holder would never see a replacement.
std::optional<Entry> follow_links(const char *path) {
  constexpr int max_links = 40; // as in the kernel
  Entry entry{Descriptor(AT_FDCWD), path};
  for (int links = 0; links <= max_links; links++) {
    const size_t name_start = entry.name.rfind('/') + 1;
    const std::string folder = name_start ? entry.name.substr(0, name_start) : ".";
    entry.folder = Descriptor(openat(entry.folder.get(), folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    entry.name.erase(0, name_start);
    struct statfs system;
    if (!entry.folder || fstatfs(entry.folder.get(), &system) != 0) fail_on_file("write", path);
    if (system.f_type == PROC_SUPER_MAGIC) return std::nullopt;

    char target[PATH_MAX];
    const ssize_t length = readlinkat(entry.folder.get(), entry.name.c_str(), target, sizeof target);
    if (length < 0) return entry;
    entry.name.assign(target, length);
  }
  errno = ELOOP;
  fail_on_file("write", path);
}

// Each step is done if it can be: only root may give a file away, and some file systems have no permissions.
void copy_permissions(int from, const struct stat &status, int to) {
  [[maybe_unused]] const bool owned =
      fchown(to, status.st_uid, status.st_gid) == 0 || fchown(to, -1, status.st_gid) == 0;
  const char *const access_list = "system.posix_acl_access";
  char list[4096];
  const ssize_t length = fgetxattr(from, access_list, list, sizeof list);
  if (length > 0)
    fsetxattr(to, access_list, list, length, 0);
  else
    fremovexattr(to, access_list); // one that the folder handed down
  fchmod(to, status.st_mode & ALLPERMS);
}

} // namespace

// The temporary file's name, which is removed unless it has been renamed.
class OutputFile::Replacement {
public:
  explicit Replacement(Entry target) : target_(std::move(target)) {}
  ~Replacement() {
    if (!name_.empty()) unlinkat(target_.folder.get(), name_.c_str(), 0);
  }

  // Unlike mkstemp, this lets the kernel apply the umask, which a library cannot read without racing other threads.
  Descriptor create(mode_t mode, const char *path) {
    static std::atomic<unsigned> serial;
    for (;;) {
      std::string name = format(".nodal-%d-%u.tmp", getpid(), serial++);
      Descriptor file(openat(target_.folder.get(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
      if (file) {
        name_ = std::move(name);
        return file;
      }
      if (errno != EEXIST) fail_on_file("create a file in the folder of", path);
    }
  }

  void rename_into_place(const char *path) {
    const int folder = target_.folder.get();
    if (renameat(folder, name_.c_str(), folder, target_.name.c_str()) != 0) fail_on_file("replace", path);
    name_.clear();
  }

private:
  Entry target_;
  std::string name_;
};

OutputFile::OutputFile(const char *path) {
  if (!path) fail(Fault::file, "the file name is NULL");
  path_ = path;

  // Opening what is there changes nothing, and has the kernel decide whether we may write to it.
  Descriptor file(open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC));
  struct stat status{};
  if (file ? fstat(file.get(), &status) != 0 : errno != ENOENT || path_.empty()) fail_on_file("write", path);

  if (!file || S_ISREG(status.st_mode)) {
    if (std::optional<Entry> target = follow_links(path)) {
      replacement_ = std::make_unique<Replacement>(std::move(*target));
      Descriptor temporary = replacement_->create(file ? S_IRUSR | S_IWUSR : DEFFILEMODE, path);
      if (file) copy_permissions(file.get(), status, temporary.get());
      file = std::move(temporary);
    } else {
      file = Descriptor(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC));
    }
  }
  if (file) file_.reset(fdopen(file.get(), "wb"));
  if (!file_) fail_on_file("write", path);
  file.release();
}

OutputFile::~OutputFile() = default;

void OutputFile::commit() {
  const bool written = std::fflush(get()) == 0 && !std::ferror(get()) && (!replacement_ || fsync(fileno(get())) == 0);
  if (!written || std::fclose(file_.release()) != 0) fail_on_file("write", path_.c_str());
  if (replacement_) replacement_->rename_into_place(path_.c_str());
}

} // namespace nodal
