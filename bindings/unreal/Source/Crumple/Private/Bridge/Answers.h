// Answers the queries of characters and wheels from the host's scene.
#pragma once

#include "Host.h"

namespace Crumple {

class Answers {
public:
    explicit Answers(Host &host) : host_(host) {}
    Answers(const Answers &) = delete;

    /// It points to this.
    CrumpleHost callbacks();

private:
    struct Sink;

    template <void (Answers::*Answer)(const CrumpleHostQuery &, Sink &)>
    static uint32_t answer_all(void *user, const CrumpleHostQuery *queries, uint32_t count,
                               CrumpleHostHit *hits, uint32_t capacity);
    void cast(const CrumpleHostQuery &query, Sink &sink);
    void overlap(const CrumpleHostQuery &query, Sink &sink);
    CrumpleHostHit &add(Sink &sink, BodyId body);

    Host &host_;
    std::vector<BodyId> passed_;
    std::vector<Penetration> penetrations_;
};

} // namespace Crumple
