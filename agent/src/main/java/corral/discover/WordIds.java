package corral.discover;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Joins families that differ in a word which turns out to be an id: a name, a slug, a token. */
final class WordIds {
  /** So many words in one place are ids, whatever follows them. */
  private static final int MANY = Families.MAX_WORDS * 3 / 4;

  /** So many words with one key each are ids, however those keys behave. */
  private static final int SEVERAL = 16;

  /** So many words with one key each are ids, unless some are caches and some are not. */
  private static final int FEW = 4;

  private WordIds() {}

  static Collection<Family> join(Collection<Family> families) {
    int longest = families.stream().mapToInt(family -> family.shape.size()).max().orElse(0);
    Collection<Family> joined = families;
    for (int index = longest - 1; index > 0; index--) {
      joined = joinAt(index, joined);
    }
    return joined;
  }

  private static Collection<Family> joinAt(int index, Collection<Family> families) {
    Map<List<String>, List<Family>> groups = new LinkedHashMap<>();
    for (Family family : families) {
      List<String> shape = new ArrayList<>(family.shape);
      if (index < shape.size()) {
        shape.set(index, KeyShape.asId(shape, index));
      }
      groups.computeIfAbsent(shape, unused -> new ArrayList<>()).add(family);
    }
    List<Family> result = new ArrayList<>();
    groups.forEach(
        (shape, group) -> {
          List<Family> ids = idsAmong(group, shape, index);
          group.stream().filter(family -> !ids.contains(family)).forEach(result::add);
          if (!ids.isEmpty()) {
            result.add(merge(shape, ids));
          }
        });
    return result;
  }

  private static List<Family> idsAmong(List<Family> group, List<String> shape, int index) {
    if (group.size() >= MANY) {
      return group;
    }
    List<Family> ids =
        group.stream()
            .filter(family -> family.hasOneKey() || family.shape.equals(shape))
            .collect(Collectors.toList());
    boolean areIds =
        ids.size() >= FEW
            && !hasId(shape.subList(index + 1, shape.size()))
            && (ids.size() >= SEVERAL || (!hasId(shape.subList(0, index)) && !isMixed(ids)));
    return areIds ? ids : new ArrayList<>();
  }

  private static boolean hasId(List<String> segments) {
    return segments.stream().anyMatch(segment -> segment.indexOf(KeyShape.ID) >= 0);
  }

  private static boolean isMixed(List<Family> families) {
    return families.stream().anyMatch(family -> Verdict.of(family.evidence) == Verdict.CACHE)
        && families.stream().anyMatch(family -> Verdict.of(family.evidence).isState());
  }

  private static Family merge(List<String> shape, List<Family> families) {
    Family merged = new Family(shape, families.get(0).evidence);
    merged.samples.addAll(families.get(0).samples);
    families.subList(1, families.size()).forEach(merged::absorb);
    return merged;
  }
}
