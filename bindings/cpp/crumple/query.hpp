// Casts, overlaps and closest points, and the engine's own answers to them.
#pragma once

#include "owner.hpp"

namespace crumple {

using Filter = Defaults<CrumpleFilter, crumple_filter_init>;

/// A query for a shape, or with none for a point. It borrows its filter.
struct Query : CrumpleQuery {
    Query() noexcept : CrumpleQuery() { pose.rotation[3] = 1; }
    Query(double x, double y, double z) noexcept : CrumpleQuery() {
        pose = {{x, y, z}, {0, 0, 0, 1}};
    }
    Query(CrumpleShape subject, const CrumplePose &where) noexcept : CrumpleQuery() {
        shape = subject;
        pose = where;
    }

    /// For a cast: the whole way that it moves.
    Query along(double x, double y, double z) const noexcept {
        Query changed = *this;
        changed.translation[0] = x;
        changed.translation[1] = y;
        changed.translation[2] = z;
        return changed;
    }
    /// For a closest point: how far to look.
    Query within(float distance) const noexcept {
        Query changed = *this;
        changed.max_distance = distance;
        return changed;
    }
    Query filtered(const CrumpleFilter *by) const noexcept {
        Query changed = *this;
        changed.filter = by;
        return changed;
    }
};

namespace detail {

/// Calls a function that gives one hit for each query. With too little room it passes no hits,
/// which is refused there.
template <class Function>
Result<> query_each(Function function, CrumpleWorld world, Span<const CrumpleQuery> queries,
                    Span<CrumpleHit> hits) noexcept {
    return function(world, queries.data(), count(queries), sizeof(CrumpleQuery),
                    hits.size() < queries.size() ? nullptr : hits.data(), sizeof(CrumpleHit));
}

template <class Function>
Result<CrumpleHit> query_one(Function function, CrumpleWorld world,
                             const CrumpleQuery &query) noexcept {
    CrumpleHit hit = CrumpleHit();
    const Result<> result = query_each(function, world, {&query, 1}, {&hit, 1});
    return {result.code(), hit};
}

} // namespace detail

/// The first hit of a ray or a moving shape. A miss has the kind `CRUMPLE_HIT_NONE`.
inline Result<CrumpleHit> cast(CrumpleWorld world, const CrumpleQuery &query) noexcept {
    return detail::query_one(crumple_query_cast, world, query);
}
/// `hits` needs room for one for each query.
inline Result<> cast(CrumpleWorld world, Span<const CrumpleQuery> queries,
                     Span<CrumpleHit> hits) noexcept {
    return detail::query_each(crumple_query_cast, world, queries, hits);
}

inline Result<CrumpleHit> closest(CrumpleWorld world, const CrumpleQuery &query) noexcept {
    return detail::query_one(crumple_query_closest, world, query);
}
inline Result<> closest(CrumpleWorld world, Span<const CrumpleQuery> queries,
                        Span<CrumpleHit> hits) noexcept {
    return detail::query_each(crumple_query_closest, world, queries, hits);
}

/// Gives the number of hits that there are, which may be more than fit.
inline Result<uint32_t> overlap(CrumpleWorld world, Span<const CrumpleQuery> queries,
                                Span<CrumpleHit> hits) noexcept {
    return detail::get<uint32_t>(crumple_query_overlap, world, queries.data(),
                                 detail::count(queries), uint32_t{sizeof(CrumpleQuery)},
                                 hits.data(), detail::count(hits), uint32_t{sizeof(CrumpleHit)});
}
inline Result<uint32_t> overlap(CrumpleWorld world, const CrumpleQuery &query,
                                Span<CrumpleHit> hits) noexcept {
    return overlap(world, Span<const CrumpleQuery>(&query, 1), hits);
}

/// Where a host puts its hits for one query after another.
class HostAnswers {
public:
    /// A new hit for the current query, to fill in.
    CrumpleHostHit &add(uint64_t id) noexcept {
        CrumpleHostHit &hit = count_ < hits_.size() ? hits_.data()[count_] : spare_;
        count_++;
        hit.query = query_;
        hit.id = id;
        return hit;
    }

    /// A `CrumpleHostQueryFn` that hands each query to a method of its user.
    template <class Host, void (Host::*Answer)(const CrumpleHostQuery &, HostAnswers &)>
    static uint32_t ask(void *user, const CrumpleHostQuery *queries, uint32_t count,
                        CrumpleHostHit *hits, uint32_t capacity) noexcept {
        HostAnswers answers({hits, capacity});
        for (; answers.query_ < count; answers.query_++)
            (static_cast<Host *>(user)->*Answer)(queries[answers.query_], answers);
        return answers.count_;
    }

private:
    explicit HostAnswers(Span<CrumpleHostHit> hits) noexcept : hits_(hits), spare_() {}

    Span<CrumpleHostHit> hits_;
    CrumpleHostHit spare_;
    uint32_t query_ = 0, count_ = 0;
};

/// A host with its strides set, for callbacks that take whole batches.
struct HostDesc : Defaults<CrumpleHost, crumple_host_init> {
    HostDesc() noexcept {
        query_stride = sizeof(CrumpleHostQuery);
        hit_stride = sizeof(CrumpleHostHit);
    }

    /// Borrows an object that has `void cast(const CrumpleHostQuery &, HostAnswers &)`, and an
    /// `overlap` like it.
    template <class Host> static HostDesc of(Host &host) noexcept {
        HostDesc desc;
        desc.cast = HostAnswers::ask<Host, &Host::cast>;
        desc.overlap = HostAnswers::ask<Host, &Host::overlap>;
        desc.user = &host;
        return desc;
    }
};

inline Result<> set_host(CrumpleWorld world, const CrumpleHost &host) noexcept {
    return crumple_world_set_host(world, &host);
}
inline Result<> clear_host(CrumpleWorld world) noexcept {
    return crumple_world_set_host(world, nullptr);
}

} // namespace crumple
