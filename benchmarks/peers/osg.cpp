#include "cubes.hpp"
#include "hierarchy.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <osg/CullFace>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>

#include <utility>

namespace twofold::bench {
namespace {

osg::Matrix toOsg(const glm::mat4& matrix) {
    return osg::Matrix(glm::value_ptr(matrix));
}

struct CachingTransform : osg::MatrixTransform {
    osg::Matrix world;
};

/// OpenSceneGraph stores no world matrices: a visitor multiplies them on its way down, as its own cull does.
class WorldVisitor : public osg::NodeVisitor {
public:
    WorldVisitor() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

    void apply(osg::MatrixTransform& transform) override {
        osg::Matrix& world = static_cast<CachingTransform&>(transform).world;
        world.mult(transform.getMatrix(), *above_);
        const osg::Matrix* parent = std::exchange(above_, &world);
        traverse(transform);
        above_ = parent;
    }

private:
    osg::Matrix identity_;
    const osg::Matrix* above_ = &identity_;
};

class OsgHierarchy : public Hierarchy {
public:
    explicit OsgHierarchy(const Shape& shape) : shape_(&shape) {
        for (const std::uint32_t parent : shape.parents) {
            nodes_.emplace_back(new CachingTransform);
            (parent == noParent ? *root_ : *nodes_[parent]).addChild(nodes_.back());
        }
    }

    void apply(const Step& step) override {
        forEachTurn(step, [&](std::uint32_t node, const glm::quat& rotation) {
            nodes_[node]->setMatrix(toOsg(composed(shape_->locals[node], rotation)));
        });
        WorldVisitor visitor;
        root_->accept(visitor);
    }

    [[nodiscard]] glm::mat4 world(std::uint32_t node) const override {
        return glm::make_mat4(nodes_[node]->world.ptr());
    }

private:
    const Shape* shape_;
    osg::ref_ptr<osg::Group> root_ = new osg::Group;
    std::vector<osg::ref_ptr<CachingTransform>> nodes_;
};

osg::ref_ptr<osg::Geometry> cubeGeometry(const Cubes& cubes) {
    const osg::ref_ptr corners = new osg::Vec3Array;
    for (const glm::vec3& corner : cubes.corners) {
        corners->push_back({corner.x, corner.y, corner.z});
    }
    osg::ref_ptr geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setVertexArray(corners);
    const osg::Vec4 white(1, 1, 1, 1);
    geometry->setColorArray(new osg::Vec4Array(1, &white), osg::Array::BIND_OVERALL);
    geometry->addPrimitiveSet(new osg::DrawElementsUShort(GL_TRIANGLES, Cubes::indices.size(), Cubes::indices.data()));
    return geometry;
}

} // namespace

std::unique_ptr<Hierarchy> inOsg(const Shape& shape) {
    return std::make_unique<OsgHierarchy>(shape);
}

DrawCubes cubesInOsg(const Cubes& cubes) {
    const osg::ref_ptr geometry = cubeGeometry(cubes);
    const osg::ref_ptr root = new osg::Group;
    root->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    root->getOrCreateStateSet()->setAttributeAndModes(new osg::CullFace);
    std::vector<osg::ref_ptr<osg::MatrixTransform>> nodes;
    for (std::size_t i = 0; i < cubes.places.size(); ++i) {
        root->addChild(nodes.emplace_back(new osg::MatrixTransform));
        nodes.back()->addChild(geometry);
    }

    const osg::ref_ptr viewer = new osgViewer::Viewer;
    viewer->setUpViewerAsEmbeddedInWindow(0, 0, Cubes::pictureSize.x, Cubes::pictureSize.y);
    viewer->setSceneData(root);
    osg::Camera& camera = *viewer->getCamera();
    camera.setClearColor({0, 0, 0, 1});
    camera.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
    camera.setProjectionMatrix(toOsg(cubes.camera.projectionMatrix()));
    camera.setViewMatrix(toOsg(cubes.camera.worldToCameraMatrix()));
    return [&cubes, nodes, viewer](std::span<const glm::quat> rotations) {
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            nodes[i]->setMatrix(toOsg(composed(cubes.places[i], rotations[i])));
        }
        viewer->frame();
    };
}

} // namespace twofold::bench
