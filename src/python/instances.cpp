#include "regretcheck/expr/parse.hpp"
#include "regretcheck/python/bindings.hpp"
#include "regretcheck/trade/results.hpp"

namespace regret::python {
namespace {

using trade::Instance;
using TypedPrices = std::pair<std::string, std::string>;
using TypedSettings = std::map<std::string, std::string>;

trade::Prices prices_of(const TypedPrices& typed) {
  return {parse_expr(Source(typed.first, "price")), parse_expr(Source(typed.second, "buyer_price"))};
}

Instance load(const std::string& name, const std::optional<std::string>& text, const TypedSettings& typed) {
  trade::Settings settings;
  for (const auto& [setting, value] : typed) settings.emplace_back(setting, Source(value, setting));
  return text ? trade::parse_instance(*text, name, settings) : trade::load_instance(name, settings);
}

std::string gft(const Instance& instance, const TypedPrices& prices, const std::string& objective, long digits) {
  return text_of(to_json(trade::expected_gft(instance, prices_of(prices), trade::objective_named(objective)), digits));
}

std::string curve(const Instance& instance, const std::string& objective, long digits) {
  const std::vector<trade::Arc> arcs = trade::gft_curve(instance, trade::objective_named(objective));
  return text_of(trade::curve_json(arcs, trade::maximum(arcs), digits));
}

std::string feedback(const Instance& instance, const TypedPrices& prices, long digits) {
  return text_of(trade::feedback_json(instance, prices_of(prices), digits));
}

std::string divergence(const Instance& from, const Instance& to, const TypedPrices& prices, const std::string& feedback,
                       long digits) {
  return text_of(trade::divergence_json(from, to, prices_of(prices), trade::feedback_named(feedback), digits));
}

std::string information(const Instance& instance, long digits) { return text_of(trade::info_json(instance, digits)); }

}  // namespace

void bind_instances(py::module_& core) {
  py::class_<Instance>(core, "Instance")
      .def("gft", gft, Long())
      .def("curve", curve, Long())
      .def("feedback", feedback, Long())
      .def("divergence", divergence, Long())
      .def("info", information, Long());
  core.def("load_instance", load, Long());
}

}  // namespace regret::python
