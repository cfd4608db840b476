// The last few answers of a pure function. The points of a sweep, or the calls in a script's loop, mostly share their
// instances, and the exact work on one takes longer than a short simulation does.
#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

namespace regret {

/// It may be shared between threads. Two that miss at once both do the work.
template <class Key, class Answer>
class Memo {
 public:
  template <class Work>
  std::shared_ptr<const Answer> get(Key key, const Work& work) {
    std::unique_lock lock(mutex_);
    if (const auto found = std::ranges::find(kept_, key, &Entry::key); found != kept_.end()) {
      kept_.splice(kept_.begin(), kept_, found);
      return found->answer;
    }
    lock.unlock();
    auto answer = std::make_shared<const Answer>(work());
    lock.lock();
    kept_.push_front({std::move(key), answer});
    if (kept_.size() > kKept) kept_.pop_back();
    return answer;
  }

 private:
  static constexpr std::size_t kKept = 16;

  struct Entry {
    Key key;
    std::shared_ptr<const Answer> answer;
  };

  std::mutex mutex_;
  std::list<Entry> kept_;  ///< the last used first
};

}  // namespace regret
